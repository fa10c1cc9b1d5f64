"""The compiled search, past the sizes at which test_exact.py holds it to brute force."""

import json
import os
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest

from grace_dash import Graph, Problem, simulate, solve, undersample
from grace_dash.solver import compiling, exact, warm_up
from grace_dash.solver.equations import engine
from grace_dash.solver.equations.descent import descend
from grace_dash.solver.equations.engine import Engine
from grace_dash.solver.equations.prover import EquationProver
from grace_dash.solver.equations.state import CONFLICTS
from grace_dash.solver.equations.system import System
from grace_dash.solver.prover import Effort
from grace_dash.solver.relations import Relations
from tests.oracle import brute
from tests.oracle.sparse import sparse_or_periodic


@pytest.fixture(autouse=True)
def _kernels(monkeypatch):
    warm_up()
    monkeypatch.setattr(exact, "_RATES_BY_PARTS", 0)


@pytest.fixture
def restless(monkeypatch):
    """Forget clauses, and change between hunting and proving, every few conflicts."""
    monkeypatch.setattr(engine, "_FEWEST_CLAUSES", 4)
    monkeypatch.setattr(engine, "_MOST_CLAUSES", 12)
    monkeypatch.setattr(engine, "_CONFLICTS_A_SPELL", 7)


def test_each_square_root_is_given_once(restless):
    system = System(chosen=1)
    root, square = system.chosen[0], system.matrix()
    system.equals(square, root, root)
    rng, conflicts = np.random.default_rng(0), 0
    for code in rng.integers(2**16, size=250):
        wanted = brute.walks(4, 2)[code] == 1
        search, found = Engine(system, 4, np.append(square.at(wanted), (~square).at(~wanted))), []
        while not search.exhausted:
            found += [model.tobytes() for model in search.advance(50, hopeful=True)]
        roots = brute.every_graph(4)[(brute.walks(4, 2) == wanted).all(axis=(1, 2))]
        assert sorted(found) == sorted(root.tobytes() for root in roots)
        conflicts += search._state.counts[CONFLICTS]
    assert conflicts > 1000


def answers(monkeypatch, problem, **options):
    """What clingo alone says, and what the compiled search alone does."""
    for nodes in (0, 64):
        monkeypatch.setattr(exact, "_COMPILED_UP_TO_NODES", nodes)
        result = solve(problem, exact=True, time_limit=None, **options).to_dict()
        members = result["members"] if result["status"] == "complete" else None
        yield result["status"], members, result["certain"], result["possible"]


def test_it_agrees_with_clingo(restless, monkeypatch):
    monkeypatch.setattr(exact, "_RATE_FREE_MODELS", 1)
    rng, statuses = np.random.default_rng(1), set()
    for _ in range(40):
        size = int(rng.integers(5, 9))
        causal = sparse_or_periodic(rng, size, degrees=(0.8, 2.2), periodic=0.4, further=0.3)
        measured = undersample(Graph(map(str, range(size)), causal), int(rng.integers(2, 5)))
        theirs, ours = answers(monkeypatch, Problem(measured, rates=(1, 6)), limit=300)
        assert ours == theirs, measured
        statuses.add(ours[0])
    assert statuses == {"complete", "capped"}


def test_it_uses_every_bit_of_a_word(monkeypatch):
    monkeypatch.setattr(exact, "_RATE_FREE_MODELS", 1)
    theirs, ours = answers(monkeypatch, Problem(undersample(simulate.random_modular(16, 4, seed=2), 3)))
    assert ours == theirs
    assert len(ours[1]) > 1


def test_listing_after_a_search_for_news_skips_no_member():
    """A cheaper graph from another search can empty a list that was full."""
    measured = undersample(simulate.random_component(5, 0, degree=2), 3)
    everything, graphs = np.ones((5, 5), bool), set()

    def take(batch):
        graphs.update(graph.tobytes() for graph in batch.stack())
        return True

    prover = EquationProver(Relations.of(measured), ~everything, everything, everything, take, bool)
    effort = Effort(lambda: False, np.inf)
    assert prover.widen_at(3, np.zeros((2, 5, 5), bool), effort)
    assert prover.list_at(3, set(), effort, 100)
    assert len(graphs) == len(solve(Problem(measured, rates=(3, 3))).members) > 0


def test_the_kernel_is_cached():
    assert list(Path(descend.stats.cache_path).glob(f"descent.{descend.py_func.__qualname__}-*.nbi"))


def test_clingo_goes_on_if_the_kernel_cannot_be_loaded(monkeypatch):
    broken = Future()
    broken.set_exception(ImportError())
    monkeypatch.setitem(compiling.READY, "equations", broken)
    assert solve(undersample(simulate.random_component(8, 0), 2)).status == "complete"


def printed(script, **environment):
    command, environment = [sys.executable, "-c", dedent(script)], os.environ | environment
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=100
    ).stdout.split()


def test_a_solve_that_outlives_the_main_thread_starts_no_loader():
    script = """
        import threading
        from grace_dash.solver import compiling
        def late():
            threading.main_thread().join()
            compiling.begin("equations")
            print(threading.active_count(), compiling.obtainable("equations"))
        compiling._prepare = lambda name: print("loading")
        threading.Thread(target=late).start()
    """
    assert printed(script) == ["2", "False"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_process_forked_during_loading_loads_its_own():
    script = """
        import multiprocessing, time
        from grace_dash.solver import compiling
        compiling.begin("equations")
        while not compiling._loading.locked():
            time.sleep(0.001)
        child = multiprocessing.get_context("fork").Process(target=compiling.warm_up, daemon=True)
        child.start()
        child.join(60)
        print(child.exitcode)
    """
    assert printed(script) == ["0"]


@pytest.mark.parametrize(("name", "line"), [("fifty-node", 29), ("random-20", 28), ("random-30", 36)])
def test_dense_graphs_of_the_authors_are_settled_at_every_rate(data, name, line):
    record = json.loads((data / f"graphs/{name}.jsonl").read_text().splitlines()[line])
    edges = {(str(source), str(target)) for source, target in record["edges"]}
    truth = Graph.from_edges(map(str, range(record["nodes"])), edges)
    result = solve(undersample(truth, record["rate"]), time_limit=None)
    assert result.status == "complete"
    assert any(set(member.edges) == edges for member in result.members)


def test_a_stall_loads_it_and_clingo_does_not_wait_for_the_compiler(tmp_path):
    script = """
        import os, queue
        from grace_dash import simulate, solve, undersample
        from grace_dash.solver import compiling, exact
        exact._STALL_SECONDS = 0
        start, started = compiling._compiler, queue.Queue()
        def compiler(name):
            started.put(process := start(name))
            return process
        compiling._compiler = compiler
        result = solve(undersample(simulate.random_component(8, 0), 2))
        process = started.get()
        print(result.status, process.poll(), compiling.READY["equations"].done(), flush=True)
        process.kill()
        os._exit(0)
    """
    assert printed(script, NUMBA_CACHE_DIR=str(tmp_path)) == ["complete", "None", "False"]
