"""How the input was made, in words, as far as its provenance records it."""

from collections.abc import Mapping

from grace_dash import provenance
from grace_dash.formats.words import counted, in_words, some
from grace_dash.problem import Problem

SKEW_REFERENCE = (
    "Sanchez-Romero, R. et al. (2019). Estimating feedforward and feedback effective connections from fMRI "
    "time series: Assessments of statistical methods. Network Neuroscience 3(2), 274–306."
)
_HEADINGS = {
    "threshold": "Significance level",
    "self_loops": "Self-loops taken as known",
    "skew_priors": "Priors from skewness",
    "skewed_regions": "Regions with clear skew",
    "changed_priors": "Priors set by hand",
    "regions": "Regions (their columns)",
    "sample_pairs": "Pairs of samples",
    "subject": "Subject column",
}
_MOST_ITEMS = 150


def has_skew_priors(problem: Problem) -> bool:
    return problem.provenance.get("skew_priors") is True and bool(problem.priors)


def estimate_in_words(problem: Problem) -> list[str]:
    """Sentences for the methods paragraph, or none if the measured graph is not a recorded estimate."""
    record, edited = dict(problem.provenance), provenance.edited(problem)
    match record:
        case {"method": str(tests), "threshold": float(level), "runs": int(runs), "sample_pairs": int(pairs)}:
            source = (
                "was estimated" if edited is not None and "edges" not in edited else "started as an estimate"
            )
        case _:
            return []
    said = [
        f"It {source} from {counted(runs, 'run')}{' of BOLD' * (record.get('signal') == 'bold')} "
        f"({pairs:,} pairs of successive samples, each run standardised by itself) by {tests}, at a "
        f"significance level of {level:g}, with no correction for multiple tests.",
        "The estimate weighted each edge and absence by its test statistic's distance from the threshold.",
    ]
    if record.get("signal") == "bold":
        said.append(
            "The haemodynamic response biases these tests, so their weights were capped, and the rate that "
            "fits best is no measure of the speed of neural activity."
        )
    if has_skew_priors(problem):
        said.append(
            "Priors on the causal edges came from the correlations and the skewness of the signals, after "
            "Sanchez-Romero et al. (2019)."
        )
        if isinstance(skewed := record.get("skewed_regions"), int):
            said.append(
                f"Clear skew, which is what orients those edges, showed in {skewed or 'none'} of the regions."
            )
    changed = list(edited or [])
    if record.get("changed_priors") and "priors" not in changed:
        changed.append("priors")
    return said + [f"The {in_words(changed)} were then edited by hand."] * bool(changed)


def record_rows(problem: Problem) -> list[tuple[str, str]]:
    """The provenance as the rows of a table. The notices stand at the top of the report."""
    rows = [
        (_HEADINGS.get(key, key.replace("_", " ").capitalize()), _in_text(value))
        for key, value in problem.provenance.items()
        if key != "digests" and not (key == "notices" and provenance.notices(problem))
    ]
    if (edited := provenance.edited(problem)) is not None:
        rows.append(("Edited since the estimate", in_words(edited) or "no edge, weight or prior"))
    return rows


def _in_text(value: object) -> str:
    """A value of the provenance, whose shape is free."""
    if isinstance(value, Mapping):
        inside = (key if item == [key] else f"{key} ({_in_text(item)})" for key, item in value.items())
        return some(inside, _MOST_ITEMS)
    if isinstance(value, list | tuple):
        items = (f"({_in_text(item)})" if isinstance(item, list) else _in_text(item) for item in value)
        return some(items, _MOST_ITEMS)
    return ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)
