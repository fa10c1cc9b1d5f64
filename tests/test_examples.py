import pytest

from grace_dash import InputError, components, read, solve
from grace_dash.examples import SUMMARIES, example


@pytest.mark.parametrize(
    ("name", "members"), [("first", 3), ("periodic", 8), ("narrowing", 300), ("modular", 2)]
)
def test_an_example_has_the_class_that_it_promises(name, members):
    result = solve(example(name), exact=True)
    assert (result.status, len(result.members)) == ("complete", members)


def test_the_examples_have_the_shapes_that_their_titles_give():
    assert [part.period for part in components(example("periodic").graph)] == [3, 3]
    assert [len(part.nodes) for part in components(example("modular").graph)] == [7] * 14
    assert all(set(example(name).positions) == set(example(name).nodes) for name in SUMMARIES)


def test_the_fmri_example_is_the_published_estimate_with_its_credit(data):
    assert example("fmri").fingerprint == read(data / "mtl" / "measured.json").fingerprint
    assert "doi:10.1002/hbm.23887" in example("fmri").notes


def test_an_unknown_example_is_refused():
    with pytest.raises(InputError, match="Did you mean 'fmri'"):
        example("fMRI")
