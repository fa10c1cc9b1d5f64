import numpy as np
import pytest

from grace_dash import InputError
from grace_dash.estimate import Series, UnusableRegions, assemble, survey

VALUES = np.random.default_rng(0).normal(size=(60, 4))


def with_column(name, cells):
    if isinstance(cells[0], str):
        return Series([*"ABCD", name], np.c_[VALUES, np.full(60, np.nan)], text={name: cells})
    return Series([*"ABCD", name], np.c_[VALUES, cells])


def assert_runs(recording, *expected):
    assert len(recording.runs) == len(expected)
    for run, values in zip(recording.runs, expected, strict=True):
        np.testing.assert_allclose(run.values, values)


def test_regions_are_picked_renamed_and_averaged_by_their_short_names():
    series = Series([f"atlas_{number}_{name}" for number, name in enumerate("ABCD")], VALUES)
    recording = assemble([series], {"Last": "D", "AB": ["A", "atlas_1_B"]})
    assert recording.regions == {"Last": ("atlas_3_D",), "AB": ("atlas_0_A", "atlas_1_B")}
    assert_runs(recording, np.c_[VALUES[:, 3], VALUES[:, :2].mean(axis=1)])


def test_files_are_aligned_by_name_and_a_region_that_one_lacks_is_reported():
    files = [Series("ABCD", VALUES, "one"), Series("DcA", VALUES[:, [3, 2, 0]] + 1, "two")]
    recording = assemble(files)
    assert_runs(recording, VALUES[:, [0, 2, 3]], VALUES[:, [0, 2, 3]] + 1)
    assert recording.notices == ("Not taken as a region: B (is missing from two).",)
    with pytest.raises(UnusableRegions, match="two has no column of numbers named 'B'"):
        assemble(files, ["A", "B"])


def test_nameless_files_of_different_widths_cannot_be_aligned():
    files = [
        Series(["X1", "X2", "X3", "X4"], VALUES, "one"),
        Series(["X1", "X2", "X3"], VALUES[:, 1:], "two"),
    ]
    with pytest.raises(InputError, match="one has 4 columns and two has 3"):
        assemble(files)


@pytest.mark.parametrize(
    "series",
    [
        with_column("subject", ["s2"] * 30 + ["s1"] * 30),
        with_column("animal", ["rat", *[""] * 29, "vole", *[""] * 29]),
        with_column("Run_ID", [1] * 30 + [2] * 30),
        with_column("sub", [7, *[np.nan] * 29, 8, *[np.nan] * 29]),
        with_column("time", [*range(30), *range(30)]),
    ],
    ids=lambda series: series.columns[-1],
)
def test_runs_are_told_apart(series):
    assert_runs(assemble([series]), VALUES[:30], VALUES[30:])


def test_runs_are_told_apart_on_request():
    assert_runs(assemble([Series("ABCD", VALUES)], run_length=20), *np.split(VALUES, 3))
    assert_runs(
        assemble([with_column("dose", [0.5] * 30 + [1.5] * 30)], subject="dose"), *np.split(VALUES, 2)
    )
    with pytest.raises(InputError, match="60 samples do not make runs of 25"):
        assemble([Series("ABCD", VALUES)], run_length=25)


def test_a_file_sorted_by_time_is_sorted_into_subjects():
    assert_runs(assemble([with_column("id", ["a", "b"] * 30)]), VALUES[::2], VALUES[1::2])


def test_a_jump_in_time_is_a_gap():
    recording = assemble([with_column("volume", [*range(20), *range(23, 63)])])
    assert_runs(recording, np.insert(VALUES, 20, np.nan, axis=0))


def test_regions_named_like_other_columns_stay_regions():
    assert {column.role for column in survey([Series(["SUB", "T", "ID", "Time"], VALUES)])} == {"region"}


def test_a_column_that_was_left_out_can_be_chosen():
    series = Series(["WM", "B", "C", "D"], VALUES)
    assert list(assemble([series]).regions) == ["B", "C", "D"]
    assert list(assemble([series], ["WM", "B"]).regions) == ["WM", "B"]


def test_a_column_that_all_files_share_is_a_task():
    files = [Series("ABCDE", np.c_[VALUES + shift, np.sin(np.arange(60))]) for shift in (0, 1)]
    assert list(assemble(files).regions) == ["A", "B", "C", "D"]


@pytest.mark.parametrize("choice", [{"regions": ["a"]}, {"drop": ["a"]}, {"subject": "a"}])
def test_an_unknown_column_is_an_error(choice):
    with pytest.raises(InputError, match=r"no column 'a'\. Did you mean 'A'"):
        assemble([Series("ABCD", VALUES)], **choice)


def test_a_file_given_twice_is_reported():
    [notice] = assemble([Series("ABCD", VALUES, "one"), Series("ABCD", VALUES, "two")]).notices
    assert "one and two seem to hold the same samples" in notice
