import numpy as np
from playwright.sync_api import expect

from benchmarks.browser import problem_on
from grace_dash import parse, solve, write


def test_results_show_as_a_heat_map_and_each_can_be_opened(page, tmp_path):
    texts = {"sub-10": "A -> B", "sub-2": "A; B -> A", "<b>sub-3": "A -> B", "sub-4": "A <-> B"}
    files = [{"name": "notes.result.json", "mimeType": "application/json", "buffer": b"{"}]
    for name, text in texts.items():
        write(solve(parse(text), exact=True), tmp_path / "result.json")
        files.append(
            files[0] | {"name": f"{name}.result.json", "buffer": (tmp_path / "result.json").read_bytes()}
        )
    page.click("#cohort-open")
    expect(page.locator("#cohort-map")).to_contain_text("Choose many result files")
    with page.expect_file_chooser() as chooser:
        page.click("#cohort-choose")
    chooser.value.set_files(files)

    expect(page.locator("#cohort-subjects strong")).to_have_text(["<b>sub-3", "sub-2", "sub-4", "sub-10"])
    expect(page.locator(".message-warning")).to_contain_text("notes.result.json")
    expect(page.locator("#cohort-map .hint")).to_contain_text("Over 3 of 4 results")
    shares = page.wait_for_function("document.querySelector('#cohort-map .js-plotly-plot')?.data?.[0].z")
    assert np.allclose(shares.json_value(), [[0, 2 / 3], [1 / 3, 0]], atol=1e-3)
    page.locator("#cohort-measure").get_by_text("Certain in").click()
    expect(page.locator("#cohort-map .cbtitle")).to_have_text("Certain in")

    page.get_by_role("button", name="sub-2").click()
    expect(page.locator(".explore-right")).to_contain_text("1 graph fits exactly")
    assert (problem_on(page)["title"], problem_on(page)["directed"]) == ("sub-2", [["B", "A"]])
