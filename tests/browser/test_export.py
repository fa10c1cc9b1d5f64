import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.browser import load_problem
from grace_dash import Graph, Problem, formats, publish, solve
from grace_dash.examples import example
from grace_dash.solver import logic_program

NAMES = ["<b>x</b>", "=1+1", "a_b & c", "Précunéus", "E"]


@pytest.fixture
def problem():
    first = example("first").graph
    return Problem(Graph(NAMES, first.directed, first.bidirected), rates=(1, 4), title="Left MTL")


@pytest.fixture
def solved(page, problem):
    expect(page.locator("#solve-status")).to_have_attribute("data-state", "done")
    load_problem(page, problem.to_dict())
    page.click("#solve")
    expect(page.locator("#solve-status")).to_have_attribute("data-state", "done")
    return page


def choose(page, *items):
    page.click("#export")
    for item in items[:-1]:
        page.get_by_role("menuitem", name=item).hover()
    page.get_by_role("menuitem", name=items[-1], exact=len(items) > 1).click()
    expect(page.get_by_role("menu")).to_have_count(0)


def saved(page, act):
    with page.expect_download() as download:
        act()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_files_are_those_of_the_api(solved, problem):
    page, result = solved, solve(problem)

    def exported(*items):
        return saved(page, lambda: choose(page, *items))

    assert exported("Members", "CSV") == ("Left-MTL-members.csv", publish.members(result))
    assert exported("Edge shares", "JSON")[1] == publish.shares(result, "json")
    assert exported("Logic program")[1].decode() == logic_program(problem)
    name, report = exported("Report")
    assert name == "Left-MTL-report.html"
    assert result.headline() in report.decode()
    name, workbook = exported("Measured graph", "Matrices, Excel")
    assert formats.load(workbook, name).problem.graph == problem.graph
    expect(page.locator(".message-warning")).to_contain_text("leaves out the range of rates")

    choose(page, "Measured graph", "Matrix, CSV")
    expect(page.locator(".message-error")).to_contain_text("cannot hold bidirected edges")
    page.evaluate("grace.closeErrors(); grace.problem.edit(() => ({ bidirected: [] }))")
    assert exported("Members", "CSV")[1] == publish.members(result)
    expect(page.get_by_text("from before your last edits")).to_be_visible()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex on PATH")
def test_pictures_keep_names_as_text_and_the_tikz_compiles(solved, tmp_path):
    page = solved

    def picture(title, format):
        return saved(page, page.get_by_role("button", name=f"{title} as {format}", exact=True).click)[1]

    def compile_tikz(title):
        (tmp_path / f"{title}.tex").write_bytes(picture(title, "TikZ"))
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", f"{title}.tex"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    page.get_by_role("tab", name="Consensus").click()
    expect(page.locator(".heatmaplayer image")).to_be_visible()
    choose(page, "Pictures")
    for title in "Measured graph", "Heat map":
        assert set(NAMES) <= set(ElementTree.fromstring(picture(title, "SVG")).itertext())
        assert picture(title, "PNG").startswith(b"\x89PNG")
        compile_tikz(title)
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Near misses").click()
    expect(page.locator(".scatterlayer .point").first).to_be_visible()
    choose(page, "Pictures")
    compile_tikz("Cost by rate")
