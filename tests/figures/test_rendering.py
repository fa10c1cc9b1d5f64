import json
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from grace_dash import Graph, simulate, undersample
from grace_dash.figures import Edge, Look, Style, compressed, heatmap, to_svg, to_tikz, unrolled_measured
from grace_dash.figures.labels import lettering
from grace_dash.figures.theme import EDGE_CLASSES

NAMES = ["<b>x</b>", "=1+1", "a_b & c", "Précunéus", "海马体", "Кора", r"\end{x}%#$", "α~^"]
GRAPH = undersample(Graph(NAMES, simulate.random_component(len(NAMES), 0).directed), 3)
STYLES = {
    Edge(*pair): Style(name, "−5%") for pair, name in zip(GRAPH.directed_edges, EDGE_CLASSES, strict=False)
}
DRAWINGS = {
    "compressed": compressed(GRAPH, Look.of(GRAPH), STYLES),
    "unrolled": unrolled_measured(GRAPH, Look.of(GRAPH), 20, STYLES),
}


@pytest.mark.parametrize("view", DRAWINGS)
def test_names_stay_text_in_svg(view):
    image = ElementTree.fromstring(to_svg(DRAWINGS[view], title="<i>&\0"))
    assert set(NAMES) <= {text.text for text in image.findall(".//{*}text")}
    assert not image.findall(".//{*}b") + image.findall(".//{*}i")


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and pdftotext"
)
@pytest.mark.parametrize("view", DRAWINGS)
def test_tikz_compiles_to_one_page_that_holds_the_names(view, tmp_path):
    (tmp_path / "view.tex").write_text(to_tikz(DRAWINGS[view]), encoding="utf-8")
    latex = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "view.tex"], cwd=tmp_path, capture_output=True
    )
    assert latex.returncode == 0, latex.stdout[-1500:]
    printed = subprocess.check_output(["pdftotext", "-enc", "UTF-8", "view.pdf", "-"], cwd=tmp_path).decode()
    assert printed.count("\f") == 1
    for text in [*NAMES[:4], r"\end{x}%#$", "6D77"]:
        assert text in printed


def test_a_heat_map_has_sources_as_rows_and_no_markup():
    values = np.full((len(NAMES), len(NAMES)), np.nan)
    values[0, 1] = 0.5
    figure = heatmap(values, NAMES, title="<i>")
    trace = figure["data"][0]
    assert (trace["z"][0][1], trace["z"][1][0]) == (0.5, None)
    assert trace["customdata"][0][1] == "&lt;b&gt;x&lt;/b&gt; → =1+1"
    assert not any(markup in json.dumps(figure, allow_nan=False) for markup in ("<b>", "<i>", "$"))


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("ConnectiveTissueDisorder", "Connective\nTissue\nDisorder"),
        ("Left superior frontal gyrus", "Left superior\nfrontal gyrus"),
        ("ctx-lh-precuneus", "ctx-lh-\nprecuneus"),
    ],
)
def test_long_names_break_between_words(name, label):
    assert lettering(name)[0] == label
