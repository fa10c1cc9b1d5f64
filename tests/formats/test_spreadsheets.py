"""Tables, edge lists and matrices, as people save them."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

from grace_dash import InputError
from grace_dash.formats import AmbiguityError, Upload, dump, load, parse
from grace_dash.formats.sheets import write_workbook
from grace_dash.formats.tables import read_table

MATRIX = ",NA,B,C\nNA,0,0.8,0\nB,0,0,2.5\nC,0,0,1.5\n"
EDGES = "source,target,weight\nNA,B,0.8\nB,C,2.5\nC,C,1.5\n"
WEIGHTS = {("NA", "B"): 0.8, ("B", "C"): 2.5, ("C", "C"): 1.5}

SAVED = {
    "plain": str.encode,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "spaces": lambda text: text.replace(",", "  ").encode(),
    "a byte-order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "a title row": lambda text: ("Left hemisphere, 2024\n\n" + text).encode(),
    "a padded title": lambda text: ("Connectivity,,,\n" + text).encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n").encode(),
    "an empty first column": lambda text: "".join(f",{line}\n" for line in text.splitlines()).encode(),
    "trailing separators": lambda text: text.replace("\n", ",,\n").encode(),
    "quotes": lambda text: "\n".join(f'"{line}"'.replace(",", '","') for line in text.splitlines()).encode(),
    "a workbook": lambda text: write_workbook({"Sheet1": [line.split(",") for line in text.splitlines()]}),
}


def table(text, **options):
    return load(text.encode(), "graph.csv", **options)


def asked(text, **options):
    with pytest.raises(AmbiguityError) as caught:
        table(text, **options)
    return caught.value


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("text", [MATRIX, EDGES], ids=["matrix", "edges"])
def test_every_ordinary_way_of_saving_reads_the_same(text, way):
    problem = load(SAVED[way](text), "graph.txt", sources="rows").problem
    assert problem.nodes == ("NA", "B", "C")
    assert problem.graph.directed_edges == list(WEIGHTS)
    assert problem.weights.directed == WEIGHTS


def test_a_bare_matrix_asks_with_one_edge_in_words():
    question = asked(",CA1,ERC\nCA1,0,1\nERC,0,0")
    assert question.option == "sources"
    assert question.choices["rows"].startswith("CA1 drives ERC")
    assert question.choices["columns"].startswith("ERC drives CA1")
    assert table("0,1\n0,0", sources="columns").problem.graph.directed_edges == [("X2", "X1")]
    assert table("to/from,A,B\nA,0,1\nB,0,0").problem.graph.directed_edges == [("B", "A")]


@pytest.mark.parametrize("names", [["A", "B", "C"], [0, 1, 2], [17, 4, 250]])
@pytest.mark.parametrize("index", [True, False])
def test_matrices_from_pandas(names, index):
    frame = pd.DataFrame([[0, 1, 0], [0, 0, 1], [0, 0, 1]], names, names)
    first, second, third = map(str, names)
    graph = table(frame.to_csv(index=index), sources="rows").problem.graph
    assert graph.directed_edges == [(first, second), (second, third), (third, third)]


def test_a_matrix_among_notes_and_totals():
    problem = table(
        "na,b,c,region,notes\n0,0.8,0,NA,ok\n0,0,2.5,B,\n0,0,1.5,C,ok\n0,0.8,4,Total,", sources="rows"
    )
    assert problem.problem.weights.directed == WEIGHTS
    assert "the row 'Total', the column 'notes'" in problem.notices[0]


def test_slips_in_an_edge_list_are_reported():
    notices = table("source,target,weight\nCA1,ERC,2\nca1,SUB,").notices
    assert "'CA1' and 'ca1'" in notices[0]
    assert "weight 1 to 1 edge" in notices[1]


def test_rows_in_another_order_blanks_and_missing_values():
    problem = table(",A,B,C\nC,1,,\nA,,1,\nB,n/a,,", sources="rows").problem
    assert problem.graph.directed_edges == [("C", "A"), ("A", "B")]
    assert problem.weights.directed == {("B", "A"): 0}


def test_p_values():
    text = ",A,B\nA,0.5,0.001\nB,0.04,0.9"
    assert asked(text).option == "values"
    assert asked(text, values="p-values").option == "threshold"
    problem = table(text, values="p-values", threshold="0.01", sources="rows").problem
    assert problem.graph.directed_edges == [("A", "B")]
    assert problem.directed_weights[1, 1] > problem.directed_weights[1, 0] > 0
    listed = table("from,to,p-value\nA,A,0.5\nA,B,0.001\nB,A,0.04\nB,B,0.9", threshold=0.01).problem
    assert listed.fingerprint == problem.fingerprint


def test_a_dense_matrix_asks_for_a_threshold():
    text = "\n".join(",".join(str(4 * row + column - 5.5) for column in range(4)) for row in range(4))
    assert asked(text).option == "threshold"
    assert len(table(text, threshold=7, sources="rows").problem.graph.directed_edges) == 3


def test_a_symmetric_matrix_asks_what_its_links_are():
    assert asked("0,1\n1,0").option == "undirected"
    assert table("0,1\n1,0", undirected="bidirected").problem.graph == parse("X1 <-> X2").graph


def test_end_codes():
    expected = parse("X1 -> X2 <-> X3").graph
    assert "causal-learn" in asked("0 -1 0\n1 0 1\n0 1 0").choices
    assert table("0 -1 0\n1 0 1\n0 1 0", values="causal-learn").problem.graph == expected
    assert table("0 2 0\n3 0 2\n0 2 0", values="tetrad").problem.graph == expected


def test_a_second_matrix_is_aligned_by_name():
    second = Upload("bi.csv", b",C,B,NA\nC,0,0,1\nB,0,0,0\nNA,0,0,0")
    assert table(MATRIX, sources="rows", bidirected=second).problem.graph.bidirected_edges == [("NA", "C")]
    with pytest.raises(InputError, match=r"bi\.csv: .*not symmetric"):
        table(MATRIX, sources="rows", bidirected=Upload("bi.csv", b"0,1,0\n0,0,0\n1,0,0"))


def test_matlab_variables():
    variables = {"A": sparse.csc_array([[0.0, 1], [0, 0]]), "s": {"B": [[0, 1], [1, 0]]}, "TR": 2}
    savemat(file := io.BytesIO(), variables | {"roi": np.array(["CA1", "ERC"], object)}, do_compression=True)
    with pytest.raises(AmbiguityError, match="2 matrices"):
        load(file.getvalue(), "g.mat")
    graph = load(file.getvalue(), "g.mat", bidirected="s.B", sources="rows").problem.graph
    assert graph == parse("CA1 -> ERC; CA1 <-> ERC").graph


@pytest.mark.parametrize(
    "text",
    [
        "Target,Source,Type\nB,A,Directed\nB,C,<->",
        "A,->,B\nB,<->,C",
        "A,B,directed\nB,C,bidirected",
        "from,to,lag\nA,B,1\nB,C,0\nA,C,2",
    ],
)
def test_edge_lists(text):
    assert table(text).problem.graph == parse("A -> B <-> C").graph


def test_a_matrix_written_pair_by_pair():
    reading = table("from,to,value\nA,B,1\nB,A,0")
    assert reading.problem.graph == parse("A -> B").graph
    assert "as no edge" in reading.notices[0]


def test_an_edge_list_from_networkx():
    problem = load(b"A B {}\nB C {'weight': 0.8}\n", "graph.edgelist").problem
    assert (problem.graph, problem.weights.directed) == (parse("A -> B -> C").graph, {("B", "C"): 0.8})


def test_a_small_table_of_whole_numbers_may_be_either():
    text = "1,2,5\n2,3,5\n3,1,5"
    assert asked(text).option == "table"
    assert table(text, table="edges").problem.graph == parse("1 -> 2 -> 3 -> 1").graph


def test_an_unknown_header_is_asked_about():
    assert asked("u,v\nA,B").option == "header"
    assert table("u,v\nA,B", header="yes").problem.nodes == ("A", "B")
    assert table("u,v,w\nA,B,2").problem.nodes == ("A", "B")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B\nA,0,x\nB,0,0", "Line 2: 'x' is not a number"),
        (",A,B\nA,0,1\nC,0,0", "differ in these names: B, C"),
        ("source,target,weight\nA,B,strong", "Line 2: The weight must be a number"),
        ('source,target\n"A,B\nB,C', "never closed"),
        ("source\ttarget\tweight\nA\tB\t1,234", "decimals or thousands"),
        ("", "empty"),
    ],
)
def test_bad_tables(text, message):
    with pytest.raises(InputError, match=message):
        table(text, sources="rows")


def test_written_tables_hold_no_formula():
    problem = parse('"=1+1" -> "@x"')
    assert dump(problem, "edges")[0].splitlines()[1] == b"'=1+1,'@x,directed"
    frame = pd.read_excel(io.BytesIO(dump(problem, "xlsx")[0]), index_col=0)  # a formula would have no value
    assert list(frame.index) == ["=1+1", "@x"]


def test_a_long_table_with_late_surprises():
    numbers = np.random.default_rng(0).normal(size=(6000, 8)).round(5)
    rows = [",".join(["s1", *map(str, row)]) for row in numbers.tolist()]
    rows[5000] = "s1" + ",n/a" * 8
    numbers[5000] = np.nan
    found = read_table("\n".join(["Title", "id,a,b,c,d,e,f,g,NA", *rows[:10], "", *rows[10:]]).encode())
    assert (found.header[-1], found.preamble, list(found.text)) == ("NA", ["Title"], [0])
    assert np.array_equal(found.numbers[:, 1:], numbers, equal_nan=True)
    assert found.lines[9:11].tolist() == [12, 14]


def test_a_column_of_arrows_gives_the_kind_under_any_heading():
    reading = table("source,target,direction\nA,B,<-\nB,C,<->\nA,C,\n")
    assert (reading.problem.graph, reading.notices) == (parse("A <- B <-> C; A -> C").graph, ())
    assert "'direction'" in table("source,target,direction\nA,B,positive\n").notices[0]


def test_a_threshold_cuts_an_edge_list_as_it_does_a_matrix():
    pairs = "source,target,weight\nA,A,0\nA,B,0.1\nB,A,-0.9\nB,B,0.7\n"
    listed = table(pairs, threshold=0.5).problem
    matrix = table("from\\to,A,B\nA,0,0.1\nB,-0.9,0.7\n", threshold=0.5).problem
    assert listed.graph.directed_edges == [("B", "A"), ("B", "B")]
    assert listed.fingerprint == matrix.fingerprint


def test_an_edge_lists_values_may_be_p_values():
    found = table("source,target,value\nA,B,0.001\nB,A,0.9\n", values="p-values", threshold=0.05)
    assert found.problem.graph.directed_edges == [("A", "B")]


def test_what_an_edge_list_loses_is_reported():
    assert "same-time arrow as bidirected" in table("source,target,lag\nA,B,0\nB,C,1\n").notices[0]
    assert "'weight'" in table("source,target,p,weight\nA,B,0.01,3\n", threshold=0.05).notices[0]


@pytest.mark.parametrize("heading", ["Confidence", "Reliability"])
def test_a_confidence_is_a_weight(heading):
    reading = table(f"Cause,Effect,Type,{heading}\nA,B,directed,0.8\n")
    assert (reading.problem.weights.directed, reading.notices) == ({("A", "B"): 0.8}, ())
