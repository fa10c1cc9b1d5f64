"""Every reader either reads a damaged file or gives our own error, and limits refuse before the work."""

import gzip
import io
import os
import random
import re
import zipfile

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from grace_dash import InputError, Problem, Weights, formats, limits, solve
from grace_dash.formats import WRITABLE, dump, load, parse

ROUNDS = int(os.environ.get("GRACE_TEST_MUTATIONS", 120))
PIECES = [
    b"-1",
    b"1e999",
    b"nan",
    b"9" * 30,
    b"\0",
    b"\xff",
    b'"',
    b"{",
    b"[",
    b"]",
    b"\n",
    b",",
    b";",
    b" ",
    b"#",
]
PIECES += [b"null", b"0", b"2", b"0.5", b"A", b"-->", b":1", b"*", b"\\", "²".encode(), b"\\ud800", b""]


def samples():
    graph = parse("A -> B -> C -> C; A -> C; A <-> B").graph
    problem = Problem(graph, Weights(directed={("A", "B"): 2, ("C", "A"): 3}), positions={"A": (1, 2)})
    for name, entry in WRITABLE.items():
        yield (
            name,
            entry.suffixes[0],
            dump(parse("A -> B -> C") if name in ("matrix", "npy") else problem, name)[0],
        )
    yield "result", ".json", dump(solve(parse("A -> A -> B")))[0]
    yield (
        "knowledge",
        ".txt",
        b"/knowledge\naddtemporal\n1* A B\n2 C\nforbiddirect\nA* C\nrequiredgroup\nB\nD E\n",
    )
    yield "p-values", ".csv", b"Title\nfrom;to;p;lag\nA;B;0,01;1\nB;A;0,5;0\n"
    yield "bare matrix", ".txt", b"0 -1 0\n1 0 2\n0 2 0\n"
    yield "bare edges", ".txt", b"1 2 0.5\n2 3 1\n3 4 2\n4 1 1\n4 2 1\n"
    variables = {"s": {"A": sparse.eye(3, k=1, format="csc"), "names": np.array(["A", "B", "C"], object)}}
    savemat(file := io.BytesIO(), variables)
    yield "unpacked mat", ".mat", file.getvalue()
    marks = np.array([[["", "-->"], ["o-o", ""]], [["o-o", "-->"], ["", ""]]])
    np.savez(file := io.BytesIO(), graph=marks, p_matrix=np.where(marks == "", 0.5, 0.01))
    yield "tigramite tests", ".npz", file.getvalue()


def mutated(data, rng):
    """A few edits, made inside any archive, so that they get past its checksums."""
    if data.startswith(b"\x1f\x8b") and rng.random() < 0.8:
        return gzip.compress(mutated(gzip.decompress(data), rng))
    if data.startswith(b"PK") and rng.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            chosen = rng.choice([name for name in old.namelist() if "sheet" in name or "npy" in name])
            for name in old.namelist():
                new.writestr(name, mutated(old.read(name), rng) if name == chosen else old.read(name))
        return file.getvalue()
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(data))
        end = min(start + rng.choice([1, 1, 4, 30]), len(data))
        if (words := list(re.finditer(rb"[\w.]+", data))) and rng.random() < 0.4:
            start, end = rng.choice(words).span()
        edits = [rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(end - start), data[start:end] * 2]
        data = data[:start] + rng.choice(edits) + (data[end:] if rng.random() < 0.95 else b"")
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "suffix", "data"), [pytest.param(*row, id=row[0]) for row in samples()])
def test_mutated_files(name, suffix, data):
    rng = random.Random(name)
    options = {"sources": "rows", "threshold": 0.05 if name == "p-values" else None}
    load(data, "graph" + suffix, **options)
    refused = 0
    for _ in range(ROUNDS // 4 if name == "xlsx" else ROUNDS):
        try:
            reading = load(mutated(data, rng), "graph" + suffix, **options)
        except InputError:
            refused += 1
        else:
            assert load(dump(reading.problem)[0], "again.json").problem.graph == reading.problem.graph
    assert refused


@pytest.mark.timeout(30)
@pytest.mark.parametrize(
    ("suffix", "name"), [(".txt", None), (".csv", "matrix"), (".lp", None), (".tetrad", None)]
)
@pytest.mark.parametrize("unit", [" ", "a", "1", '"', "a-", "a ", "%*", "[", "1,", ".", "\\", '"\\', "\n "])
def test_long_repetitive_input_takes_linear_time(suffix, name, unit):
    """A pattern that backtracks would take hours on these."""
    start = {".tetrad": "Graph Nodes:\nA;B\nGraph Edges:\nA --> B\n", ".lp": "node("}.get(suffix, "A\nx")
    with pytest.raises(InputError):
        load((start + unit * 60_000 + 'x\n?? -> " ->').encode(), "graph" + suffix, format=name)


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    (path := tmp_path / "graph.txt").write_text("A -> B")
    with pytest.raises(InputError, match="the limit is 5"):
        formats.read(path)
    with pytest.raises(InputError, match="the limit is 5"):
        load(path.read_bytes(), "upload.txt")


@pytest.mark.parametrize("name", ["xlsx", "npz", "mat", "zkl"])
def test_a_file_that_unpacks_past_the_limit_is_refused(name, monkeypatch):
    data, _ = dump(parse("A -> B -> C"), name)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 30)
    monkeypatch.setattr(limits, "PICKLE_BYTES", 30)
    with pytest.raises(InputError, match=r"unpack.* limit"):
        load(data, f"graph.{name}")


def test_small_files_that_claim_to_be_huge():
    np.save(file := io.BytesIO(), np.zeros((2, 2)))
    with pytest.raises(InputError, match="cut short"):
        load(file.getvalue().replace(b"(2, 2), }" + b" " * 10, b"(999999, 999999), }"), "graph.npy")
    with pytest.raises(InputError, match="number of nodes"):
        load(b"node(1..999999999). hdirected(1,2).", "graph.lp")
    group = "{" + " ".join(map(str, range(2000))) + "}"
    with pytest.raises(InputError, match="written as groups"):
        parse(f"{group} -> {group}")
