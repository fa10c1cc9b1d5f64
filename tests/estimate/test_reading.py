import io
import random

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from grace_dash import InputError, limits
from grace_dash.estimate import assemble, load_series, read_series, weigh
from grace_dash.formats import AmbiguityError

NAMES = ["CA1", "NA", "Précunéus"]
VALUES = np.random.default_rng(0).normal(size=(40, 3)).round(4)
FRAME = pd.DataFrame(VALUES, columns=NAMES)
CSV = FRAME.to_csv(index=False, lineterminator="\n")
NUMBERED = ["X1", "X2", "X3"]


def saved(write, *arguments, **options):
    buffer = io.BytesIO()
    write(buffer, *arguments, **options)
    return buffer.getvalue()


def rows_of_regions():
    lines = [" ".join([name, *map(str, row)]) + " " for name, row in zip(NAMES, VALUES.T, strict=True)]
    return "\n".join(["3 40", *lines])


WAYS = {
    "plain.csv": (CSV, NAMES),
    "semicolons.csv": (FRAME.to_csv(index=False, sep=";", decimal=","), NAMES),
    "marked.csv": (CSV.replace("\n", "\r\n").encode("utf-8-sig"), NAMES),
    "unicode.txt": (FRAME.to_csv(index=False, sep="\t").encode("utf-16"), NAMES),
    "titled.csv": ("Resting state\n\n" + CSV, NAMES),
    "spaced.csv": (CSV.replace("\n", "\n\n", 5) + ",,\n,,\n", NAMES),
    "indexed.csv": (FRAME.to_csv(), NAMES),
    "timed.csv": (FRAME.assign(time=np.arange(40) * 0.72).to_csv(index=False), NAMES),
    "dated.csv": (FRAME.set_index(pd.date_range("2020-01-01", periods=40)).to_csv(), NAMES),
    "newest-first.csv": (FRAME.assign(time=range(40))[::-1].to_csv(index=False), NAMES),
    "totalled.csv": (FRAME.to_csv() + "Total,1,2,3", NAMES),
    "turned.csv": (FRAME.T.to_csv(), NAMES),
    "turned-by-r.csv": (FRAME.T.rename(columns="V{}".format).to_csv(), NAMES),
    "mtlnet.txt": (rows_of_regions(), NAMES),
    "afni.1D": (FRAME.rename(columns="#{}".format).to_csv(index=False, sep="\t"), NAMES),
    "atlas.1D": (
        FRAME.set_axis(["#2001", "#2002", "#2101"], axis=1).to_csv(index=False, sep="\t"),
        ["2001", "2002", "2101"],
    ),
    "counted.csv": (pd.DataFrame(VALUES).to_csv(index=False), ["0", "1", "2"]),
    "fsl.txt": (saved(np.savetxt, VALUES, "%g", "  ", "  \n"), NUMBERED),
    "bare-turned.csv": (saved(np.savetxt, VALUES.T, "%g", ","), NUMBERED),
    "book.xlsx": (saved(FRAME.to_excel, index=False), NAMES),
    "array.npy": (saved(np.save, VALUES), NUMBERED),
    "turned.npy": (saved(np.save, VALUES.T), NUMBERED),
    "named.npz": (saved(np.savez, bold=VALUES, labels=NAMES), NAMES),
    "any.mat": (
        saved(savemat, {"tc": VALUES.T, "fc": np.eye(3), "TR": 2, "rois": np.array(NAMES, object)}),
        NAMES,
    ),
}


def content(name):
    data = WAYS[name][0]
    return data.encode() if isinstance(data, str) else data


@pytest.mark.parametrize("name", WAYS)
def test_every_ordinary_way_to_save_gives_the_same_series(name):
    recording = assemble(load_series(content(name), name))
    assert list(recording.regions) == WAYS[name][1]
    [run] = recording.runs
    np.testing.assert_array_equal(run.values, VALUES)


@pytest.mark.parametrize("name", WAYS)
def test_a_mutated_file_gives_evidence_or_our_own_error(name):
    rng, original = random.Random(name), content(name)
    pieces = [b"", b",", b"\n", b"\t", b'"', b"#", b"n/a", b"inf", b"1e308", b"-", b"x", b"\0", b"\xff", b"0"]
    for _ in range(25):
        data = bytearray(original)
        for _ in range(rng.choice([1, 2, 8])):
            at = rng.randrange(min(len(data), rng.choice([40, 10**6])) + 1)
            data[at : at + rng.choice([0, 1, 1, 9, 400, 10**6])] = rng.choice(pieces)
        try:
            evidence = weigh(assemble(load_series(bytes(data), name)), "bold")
        except InputError:
            continue
        assert np.isfinite([evidence.directed, evidence.bidirected, evidence.priors]).all()


def test_a_square_array_is_asked_about_and_read_as_told():
    square = saved(np.save, VALUES[:3])
    with pytest.raises(AmbiguityError, match="Which way round") as asked:
        load_series(square, "a.npy")
    [series] = load_series(square, "a.npy", **{asked.value.option: "region-by-time"})
    np.testing.assert_array_equal(series.values, VALUES[:3].T)


def test_more_regions_than_samples_are_not_turned_silently():
    smooth = np.random.default_rng(0).normal(size=(100, 300)).cumsum(axis=0)
    with pytest.raises(AmbiguityError):
        load_series(saved(np.save, smooth), "parcels.npy")


def test_two_matrices_are_asked_about():
    both = saved(savemat, {"raw": VALUES + 1, "clean": VALUES})
    with pytest.raises(AmbiguityError) as asked:
        load_series(both, "a.mat")
    assert list(asked.value.choices) == ["raw", "clean"]
    np.testing.assert_array_equal(load_series(both, "a.mat", variable="clean")[0].values, VALUES)


def cell_array(*items):
    cells = np.empty(len(items), object)
    cells[:] = items
    return cells


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("joined.csv", (CSV + CSV).encode()),
        ("stack.npy", saved(np.save, [VALUES, VALUES])),
        ("stack.mat", saved(savemat, {"ts": np.dstack([VALUES, VALUES])})),
        ("cells.mat", saved(savemat, {"ts": cell_array(VALUES, VALUES)})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_several_runs_gives_each(name, data):
    runs = assemble(load_series(data, name)).runs
    np.testing.assert_array_equal([run.values for run in runs], [VALUES, VALUES])


def test_a_stray_word_is_named_with_its_line_unless_its_column_is_not_used():
    files = load_series(CSV.replace(str(VALUES[4, 0]), "#VALUE").replace("\n#", "\nx#").encode(), "a.csv")
    with pytest.raises(InputError, match=r"a\.csv: Line 6 has 'x#VALUE' in the column 'CA1'"):
        assemble(files)
    np.testing.assert_array_equal(assemble(files, drop=["CA1"]).runs[0].values, VALUES[:, 1:])


def test_negatives_in_brackets_do_not_make_a_region_pass_for_text():
    cells = FRAME.assign(CA1=[f"({value})" if value % 4 else value for value in range(40)])
    with pytest.raises(InputError, match=r"Line 3 has '\(1\)'"):
        assemble(load_series(cells.to_csv(index=False).encode(), "a.csv"))


def test_a_repeated_name_is_refused():
    with pytest.raises(InputError, match="More than one column is named 'CA1'"):
        load_series(CSV.replace("NA", "CA1").encode(), "a.csv")


def test_input_past_a_limit_is_refused(monkeypatch):
    with pytest.raises(InputError, match="columns is 5,001, and the limit is 5,000"):
        load_series(saved(np.save, np.zeros((2, 5001))), "a.npy", orientation="time-by-region")
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(InputError, match="the limit is 100"):
        load_series(CSV.encode(), "a.csv")


@pytest.mark.parametrize(
    ("name", "shape", "left_out"),
    [
        ("nitime_fmri_timeseries.csv", (250, 31), ["WM", "Vent", "Brain"]),
        ("netsim_timeseries1.csv", (200, 5), []),
        ("sub001.cent-table.9.continuous.txt", (160, 9), ["I"]),
        ("sub004.cent-table.9.continuous.txt", (160, 9), ["I"]),
        ("NAP_001_BOLD_rsfMRI.mat", (355, 94), []),
        ("xcpd_style_timeseries.tsv", (60, 4), ["LH_Limbic_OFC_1"]),
        ("fsl_style_meants.txt", (60, 4), []),
        ("var1_A_drives_B.csv", (1000, 3), []),
        ("two_subjects_no_edges.csv", (200, 4), ["subject"]),
    ],
)
def test_public_files(data, name, shape, left_out):
    [series] = read_series(data / "files/series" / name)
    recording = assemble([series])
    assert series.values.shape == shape
    assert [column for column in series.columns if column not in recording.regions] == left_out
    assert all(column in " ".join(recording.notices) for column in left_out)
