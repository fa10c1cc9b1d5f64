import json

from grace_dash.figures import heatmap
from grace_dash.publish.plots import in_light, plot_tikz


def sent(theme):
    return json.loads(json.dumps(heatmap([[0, 1], [0, 0]], ["a_b & c", "<b>x</b>"], theme=theme)))


def test_a_dark_figure_becomes_the_light_one():
    assert json.loads(json.dumps(in_light(sent("dark")))) == sent("light")


def test_a_heat_map_in_tikz_has_rows_for_sources_and_plain_names():
    tikz = plot_tikz(sent("light"))
    assert "(36.00,0.00) rectangle" in tikz
    assert "(0.00,36.00) rectangle" not in tikz
    assert r"a\_b \& c" in tikz
    assert r"\textless{}b\textgreater{}x" in tikz
