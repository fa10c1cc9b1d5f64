import io
import re

import numpy as np
from playwright.sync_api import expect

from benchmarks.browser import problem_on, visit
from grace_dash import parse, simulate

NAMES = ["<b>x</b>", "__proto__", "Précunéus", "flat", "dose"]


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def table(seed):
    values = simulate.linear_series(parse("A -> B; C").graph, 400, seed=0)[seed * 200 :][:200]
    rows = [",".join(NAMES), *(",".join(map(str, [*row, 0, seed + 0.5])) for row in values)]
    return upload(f"run{seed}.csv", "\n".join(rows).encode())


def choose(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def rename(page, column, name):
    field = page.get_by_label(f"Region name of {column}")
    field.fill(name)
    field.press("Enter")


def send(page):
    page.get_by_role("button", name="Solve in Explore").click()
    page.wait_for_function("grace.problem.get().provenance?.signal")
    expect(page.locator("#page-explore")).to_be_visible()
    return problem_on(page)


def test_files_become_a_problem_and_a_reload_loses_nothing(open_page):
    page = open_page("/data")
    choose(page, [table(1), upload("notes.txt", b"no numbers here"), table(0)])
    expect(page.locator(".message-error")).to_contain_text("notes.txt")
    expect(page.locator("#data-files .data-name")).to_have_text(["run0.csv", "run1.csv"])
    expect(page.locator("#data-preview .ytick")).to_contain_text(NAMES[:4])
    expect(page.locator("#data-send")).to_be_disabled()

    page.get_by_role("textbox", name="Subject or run column").click()
    page.get_by_role("option", name="dose").click()
    page.keyboard.press("Escape")
    page.locator("[data-signal=generic]").click()
    expect(page.locator("#data-fault")).to_contain_text("flat has a constant value")
    page.get_by_role("button", name="Leave out flat").click()
    expect(page.locator("#data-summary")).to_contain_text("among 3 regions, from 2 runs")
    rename(page, "Précunéus", "PCu")
    page.get_by_label("Seconds between samples").fill("0.72")
    page.locator(".data-threshold").get_by_text("0.001").click()
    page.wait_for_function("grace.data.setup.strictness === 3")

    before = problem_on(page)
    visit(page, page.url)
    expect(page.locator("#data-summary")).to_contain_text("1 directed and 0 bidirected edges among 3 regions")
    expect(page.get_by_label("Seconds between samples")).to_have_value("0.72")
    assert problem_on(page) == before
    problem = send(page)
    assert problem["nodes"] == ["<b>x</b>", "__proto__", "PCu"]
    assert problem["directed"] == [["<b>x</b>", "__proto__"]]
    assert problem["provenance"]["subject"] == ["dose"]
    assert (problem["interval"], problem["provenance"]["threshold"]) == (0.72, 0.001)


def test_simulated_bold_shows_priors_that_can_be_changed(open_page):
    page = open_page("/data")
    page.get_by_role("button", name="Simulated fMRI").click()
    expect(page.get_by_label("Prior of the edge")).not_to_have_value("")
    cells = page.locator("#data-priors .nsewdrag")
    box = cells.bounding_box()
    cells.click(position={"x": box["width"] * 0.5 / 6, "y": box["height"] * 2.5 / 6})
    expect(page.get_by_label("Prior of the edge")).to_be_focused()
    page.keyboard.type("7.5\n")
    expect(page.get_by_role("button", name="Reset 1 change")).to_be_visible()
    page.get_by_label("Self-loops are known").uncheck()
    problem = send(page)
    favoured = {source + target: value for source, target, value in problem["priors"] if value > 0}
    assert favoured.pop("CA") == 7.5
    assert set(favoured) == {"AB", "BC", "CD", "DB", "DE", "AF", "FE"}
    assert problem["known"]["present"] == []


def test_an_ambiguous_file_is_asked_about_and_stays_private_to_its_browser(open_page):
    page, arrays = open_page("/data"), io.BytesIO()
    np.savez(arrays, raw=np.ones((30, 2)), clean=np.random.default_rng(0).normal(size=(3, 50)))
    choose(page, [upload("both.npz", arrays.getvalue())])
    page.get_by_role("button", name="clean, 3 × 50").click()
    expect(page.locator("#data-files")).to_contain_text("50 samples × 3")

    other = open_page("/data")
    expect(other.get_by_role("button", name="Choose files")).to_be_visible()
    other.evaluate("setup => grace.data.reset(setup)", page.evaluate("grace.data.setup"))
    expect(other.locator("#data-files")).to_contain_text("both.npz is no longer on the server")

    page.get_by_role("button", name="Start over").click()
    expect(page.get_by_role("button", name="Choose files")).to_be_visible()


def test_from_ten_raw_scans_to_a_class(open_page, data):
    page = open_page("/data")
    choose(page, [data / f"mtl/S{subject}_L.txt" for subject in range(2, 12)])
    for column in ("BG", "TAIL", "MISC"):
        page.get_by_role("checkbox", name=column).uncheck()
    for column in ("0002_CA2", "0003_DG", "0004_CA3"):
        rename(page, f"hipp_sf_{column}", "CA23DG")
    page.locator("[data-signal=bold]").click()
    expect(page.locator("#data-summary")).to_contain_text("among 7 regions, from 10 runs")
    expect(page.locator("#data-notices")).to_contain_text("say little about which way")
    assert send(page)["nodes"] == ["CA1", "CA23DG", "SUB", "ERC", "BA35", "BA36", "PHC"]

    expect(page.locator("#results-headline")).to_contain_text(re.compile(r"\d graphs fit best"))
    expect(page.locator("#results-notices")).to_contain_text("say little about which way")
    expect(page.locator("#member-strip > *").nth(1)).to_be_visible()
    first = page.locator(".members-views").inner_html()
    page.locator("#member-next").click()
    page.wait_for_function("first => document.querySelector('.members-views').innerHTML !== first", arg=first)
    expect(page.locator(".members-views")).to_contain_text("CA23DG")

    page.click("#member-starred")
    page.locator("#member-note").press_sequentially("Fits the anatomy\n")
    page.click("#export")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Report").click()
    report = download.value.path().read_text("utf-8")
    assert all(part in report for part in ("★ Graph 2", "Fits the anatomy", "It was estimated from 10 runs"))
    assert "by hand" not in report
