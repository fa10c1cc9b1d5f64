import pytest

from grace_dash import InputError, limits
from grace_dash.examples import SUMMARIES, example
from grace_dash.ui.links import decode, encode

FRAGMENT = encode({"problem": example("first").to_dict()})


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_example_fits_in_a_link(name):
    payload = {"problem": example(name).to_dict(), "learn": {"rate": 3}}
    assert decode(encode(payload)) == payload


def test_a_link_from_the_first_release_still_opens():
    assert decode("#grace1=eNqrViooyk_KSc1VsqpWystPSS1WsopWclTSUXJSitVRSsksSk0uSU0BCsJFY2trAdcrEHs")[
        "problem"
    ]["directed"] == [["A", "B"]]


def test_the_full_stop_after_a_link_does_no_harm():
    assert decode(FRAGMENT + ").") == decode(FRAGMENT)


def test_no_cut_or_changed_link_opens_as_another_problem():
    for at in range(len(FRAGMENT) - 1):
        for damaged in FRAGMENT[:at], FRAGMENT[:at] + FRAGMENT[at + 1 :]:
            with pytest.raises(InputError, match="damaged"):
                decode(damaged)


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("grace1=" + "A" * limits.LINK_CHARACTERS, "too long"),
        (FRAGMENT.replace("grace1", "grace2"), "newer"),
        (encode({"problem": {"nodes": ["A"], "directed": [["A", "B"]]}}), "no node 'B'"),
        (encode({}), "sound problem"),
    ],
    ids=["long", "newer", "unsound", "empty"],
)
def test_a_refusal_names_its_cause(fragment, message):
    with pytest.raises(InputError, match=message):
        decode(fragment)
