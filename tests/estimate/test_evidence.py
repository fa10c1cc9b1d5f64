import json
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from grace_dash import InputError, Problem, parse, simulate, solve, undersample
from grace_dash.estimate import Series, SeriesWarning, UnusableRegions, assemble, estimate, weigh


def noise(samples, size, seed=0):
    return np.random.default_rng(seed).normal(size=(samples, size))


def evidence_of(*runs, signal="generic", **choices):
    return weigh(assemble([Series("ABCDEFGH"[: run.shape[1]], run) for run in runs], **choices), signal)


def test_the_statistics_are_those_of_plain_regressions_within_runs_and_between_gaps():
    causal = parse("A -> A -> B -> C; A -> C").graph
    runs = [simulate.linear_series(causal, 300, seed)[::2] * (seed + 1) + 10_000 * seed for seed in range(3)]
    runs[0][[5, 6, 70], [0, 1, 2]] = np.nan
    pairs = []
    for run in runs:
        whole = run[~np.isnan(run).any(axis=1)]
        scaled = (run - whole.mean(axis=0)) / whole.std(axis=0)
        pairs += [(a, b) for a, b in pairwise(scaled) if not np.isnan([a, b]).any()]
    past, future = map(np.array, zip(*pairs, strict=True))

    def left(values, given):
        return values - given @ np.linalg.lstsq(given, values)[0]

    def t(first, second, given):
        first, second = left(first, given), left(second, given)
        r = first @ second / np.sqrt((first @ first) * (second @ second))
        return r * np.sqrt((len(pairs) - len(runs) - given.shape[1] - 1) / (1 - r * r))

    tests = evidence_of(*runs).tests
    directed = [[t(past[:, i], future[:, j], np.delete(past, i, 1)) for j in range(3)] for i in range(3)]
    assert tests.pairs == len(pairs)
    others, unbiased = ~np.eye(3, dtype=bool), np.array(directed) * (1 + len(runs) / len(pairs))
    np.testing.assert_allclose(tests.directed[others], unbiased[others], rtol=1e-6)
    assert tests.marginal[0, 1] == pytest.approx(t(future[:, 0], future[:, 1], past))
    assert tests.partial[0, 1] == pytest.approx(t(future[:, 0], future[:, 1], np.c_[past, future[:, 2]]))


@pytest.mark.parametrize(("samples", "error"), [(16, 0.02), (100, 3e-4), (1000, 1e-5)])
def test_the_critical_value_is_that_of_students_t(samples, error):
    evidence = evidence_of(noise(samples, 2))
    for threshold in (0.1, 0.01, 1e-4):
        assert evidence.critical(threshold) == pytest.approx(stats.t.isf(threshold / 2, samples - 4), error)


def test_the_threshold_is_the_share_of_false_edges():
    evidence = weigh(assemble([Series(map("R{}".format, range(60)), noise(1000, 60))]), "generic")
    graph = evidence.graph(0.05)
    assert graph.directed.mean() == pytest.approx(0.05, abs=0.012)
    assert graph.bidirected.mean() == pytest.approx(0.05, abs=0.015)


def test_an_undersampled_system_gives_its_measured_graph_and_then_itself():
    causal = parse("A -> A -> B -> C -> D -> A").graph
    problem = evidence_of(simulate.linear_series(causal, 8000, seed=1)[::2]).problem(0.001)
    assert problem.graph == undersample(causal, 2)
    members = solve(problem).to_dict()["members"]
    assert [list(edge) for edge in causal.directed_edges] in [member["edges"] for member in members]


def test_every_pair_has_a_weight_that_grows_with_its_evidence():
    evidence = evidence_of(simulate.linear_series(parse("A -> B -> C -> D; B -> B").graph, 200, seed=2))
    problem = evidence.problem(interval=2)
    assert (len(problem.weights.directed), len(problem.weights.bidirected)) == (16, 6)
    weights = problem.directed_weights.ravel()[
        abs(abs(evidence.directed) - evidence.critical()).argsort(None)
    ]
    assert (np.diff(weights) >= 0).all()
    assert 1 <= weights[0] < weights[-1] == 20
    assert not problem.priors and not problem.known_present
    assert Problem.from_dict(json.loads(json.dumps(problem.to_dict()))) == problem
    assert problem.provenance.items() >= {"signal": "generic", "threshold": 0.01, "sample_pairs": 199}.items()


def test_two_recordings_of_noise_with_different_means_have_no_edges():
    joined = np.vstack([noise(200, 3), noise(200, 3, seed=1) + 5])
    for evidence in (evidence_of(*np.split(joined, 2)), evidence_of(joined, run_length=200)):
        assert not evidence.graph().directed.any() and not evidence.graph().bidirected.any()
        assert not evidence.notices
    assert "name the subject column or the run length" in evidence_of(joined).notices[0]


def test_many_short_runs_of_noise_have_no_self_loops():
    assert abs(evidence_of(noise(8000, 3), run_length=8).directed.diagonal()).max() < 3


def test_no_lag_is_taken_across_a_gap():
    values = noise(900, 2)
    values[2::3] = np.nan
    values[3::3, 1] = values[1:-3:3, 0]
    assert not evidence_of(values).graph().directed.any()
    assert evidence_of(values[~np.isnan(values[:, 0])]).graph().directed[0, 1]


def test_gaps_in_a_column_that_is_not_used_cost_no_rows():
    values = noise(100, 3)
    values[::4, 2] = np.nan
    assert evidence_of(values, drop=["C"]).tests.pairs == 99
    assert evidence_of(values).tests.pairs == 50


@pytest.mark.parametrize(
    ("third", "message"),
    [
        (lambda values: 0.1, "C has a constant value"),
        (lambda values: (3 * values[:, 0] + 1).round(4), "C is collinear with A"),
        (lambda values: values[:, 0] - values[:, 1], "C is collinear with A and B"),
        (lambda values: np.r_[np.inf, values[1:, 2]], "C has an infinite"),
    ],
)
def test_an_unusable_region_is_named_and_can_be_dropped(third, message):
    runs = [noise(100, 4, seed) * [1, seed + 1, 1, 1] for seed in range(2)]
    for run in runs:
        run[:, 2] = third(run)
    with pytest.raises(UnusableRegions, match=message) as refusal:
        evidence_of(*runs)
    assert evidence_of(*runs, drop=refusal.value.regions).nodes == ("A", "B", "D")


def test_too_few_samples_are_named_with_the_gaps_behind_them():
    with pytest.raises(InputError, match="Too few samples: 8 regions need at least 26"):
        evidence_of(noise(20, 8))
    values = noise(100, 3)
    values[::2, 1] = np.nan
    with pytest.raises(InputError, match="B has the most gaps, 50"):
        evidence_of(values)


def test_the_signal_and_the_threshold_are_checked_and_notices_are_warnings():
    series = Series(["A", "B", "CSF"], noise(100, 3))
    with pytest.raises(InputError, match="'generic' or 'bold'"):
        estimate(series, "fmri")
    with pytest.warns(SeriesWarning, match="CSF"), pytest.raises(InputError, match="between 0 and 1"):
        estimate(series, "generic", threshold=5)


def test_skew_finds_two_way_and_inhibitory_edges():
    strengths = np.zeros((5, 5))
    strengths[[0, 1, 2, 2, 3], [1, 2, 1, 3, 4]] = 0.5, 0.5, 0.5, -0.6, 0.5
    drives = np.random.default_rng(0).exponential(size=(20_000, 5))
    evidence = evidence_of(drives @ np.linalg.inv(np.eye(5) - strengths), signal="bold")
    np.testing.assert_array_equal(evidence.priors > 0, strengths != 0)
    np.testing.assert_allclose(evidence.skew.strengths, strengths, atol=0.15)
    assert not evidence.notices


@pytest.mark.parametrize("spike", [0, 12])
def test_without_skew_next_to_no_direction_is_claimed(spike):
    values = noise(5000, 3) @ [[1, 0.6, 0], [0, 1, 0], [0, 0, 1]]
    values[100:102, 0] += spike
    evidence = evidence_of(values, signal="bold")
    assert abs(evidence.priors[0, 1]) <= 1 and abs(evidence.priors[1, 0]) <= 1
    assert evidence.priors[0, 2] < -5 and evidence.priors[2, 0] < -5
    assert "say little about which way an edge runs" in evidence.notices[0]


def test_simulated_bold_gives_its_graph_through_the_solver():
    causal = parse("A -> B -> C -> B; C -> D").graph
    problem = evidence_of(
        *(simulate.bold_series(causal, 500, seed) for seed in range(8)), signal="bold"
    ).problem()
    assert problem.known_present == {(name, name) for name in "ABCD"}
    [member] = solve(problem, threads=1).to_dict()["members"]
    assert [
        (source, target) for source, target in member["edges"] if source != target
    ] == causal.directed_edges


def test_the_user_has_the_last_word_on_priors():
    evidence = evidence_of(simulate.bold_series(parse("A -> B; C").graph, 3000, seed=0), signal="bold")
    assert evidence.problem().priors["A", "B"] > 0
    changed = evidence.problem(priors={("A", "B"): 0, ("B", "A"): 2.5})
    assert ("A", "B") not in changed.priors and changed.priors["B", "A"] == 2.5
    plain = evidence.problem(self_loops=False, skew_priors=False)
    assert not plain.priors and not plain.known_present


@pytest.mark.filterwarnings("ignore::grace_dash.estimate.SeriesWarning")
def test_public_series_give_their_known_graphs(data):
    folder = data / "files/series"
    assert (
        estimate(folder / "var1_A_drives_B.csv", "generic").graph == parse("A -> A -> B -> B; C -> C").graph
    )
    assert estimate(folder / "two_subjects_no_edges.csv", "generic").graph == parse("A; B; C").graph
    with pytest.raises(UnusableRegions, match="X3 has a constant value"):
        estimate(folder / "fsl_style_meants.txt", "generic")
