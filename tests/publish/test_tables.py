import csv
import io
import json

import networkx as nx
import pytest

from grace_dash import InputError, formats, limits, parse, publish, solve


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_members_as_csv(result):
    table = rows(publish.members(result))
    for row, member in zip(table, result.members, strict=True):
        held = {column.removeprefix("'") for column in row if " -> " in column and row[column] == "1"}
        assert held == {" -> ".join(edge) for edge in member.edges}
        assert (row["rates"], row["status"]) == (" ".join(map(str, member.rates)), "complete")
    assert [row["verdict"] for row in table[:3]] == ["", "starred", "rejected"]
    assert table[1]["note"] == '\'=SUM(A1), "so"\n<img src=x>'


def test_members_as_json_and_graphml(result):
    listed = json.loads(publish.members(result, "json"))["members"]
    assert [list(map(tuple, member["edges"])) for member in listed] == [
        member.edges for member in result.members
    ]
    assert listed[1]["verdict"] == "starred"
    data = publish.members(result, "graphml")
    for row in 0, len(listed) - 1:
        assert formats.load(data, "m.graphml", pick=str(row + 1)).problem.graph == result.members[row].graph


def test_shares_equal_a_count_of_the_members(result):
    def share(edge, rate=None):
        among = [member for member in result.members if rate in (None, *member.rates)]
        return sum(edge in member.edges for member in among) / len(among)

    expected = {edge: share(edge) for member in result.members for edge in member.edges}
    edges = json.loads(publish.shares(result, "json"))["edges"]
    assert {(edge["source"], edge["target"]): edge["share"] for edge in edges} == expected
    for edge in edges:
        assert edge["standing"] == ("certain" if edge["share"] == 1 else "open")
        for rate in result.rates:
            assert edge[f"share_at_rate_{rate}"] == share((edge["source"], edge["target"]), rate)
    network = nx.read_graphml(io.BytesIO(publish.shares(result, "graphml")))
    assert nx.get_edge_attributes(network, "share") == expected
    assert [float(row["share"]) for row in rows(publish.shares(result))] == [edge["share"] for edge in edges]


@pytest.mark.parametrize("table", [publish.members, publish.shares])
def test_no_cell_is_a_formula(result, table):
    cells = [cell for row in rows(table(result)) for cell in (*row, *row.values())]
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_every_file_says_that_a_list_is_partial(capped):
    for name in publish.TABLE_FORMATS:
        assert b"capped" in publish.members(capped, name)
        assert b"only" in publish.shares(capped, name)


def test_an_empty_class():
    empty = solve(parse("A <-> B"), exact=True)
    assert rows(publish.members(empty)) == rows(publish.shares(empty)) == []
    assert json.loads(publish.members(empty, "json"))["summary"].startswith("No graph fits")


def test_an_export_past_the_limit_is_refused(result, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(InputError, match="narrow the class"):
        publish.members(result, "graphml")
