"""The report: one HTML file with no scripts and nothing to fetch. Long lists are cut, and say so."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grace_dash import curation, formats
from grace_dash.formats.words import counted, some
from grace_dash.graph import Pair
from grace_dash.problem import Problem
from grace_dash.publish.methods import REFERENCE, methods, size_in_words, weight_range
from grace_dash.publish.pictures import (
    cards,
    consensus_pictures,
    look_of,
    measured_matrices,
    percent,
    picture,
)
from grace_dash.publish.tables import shares
from grace_dash.result import Result, rates_in_words

_MOST_ROWS = 150
_MOST_LISTED_EDGES = 1_000
_FOLDED_FROM_EDGES = 80
_MOST_EMBEDDED_BYTES = 1_000_000


def report(result: Result) -> str:
    """A self-contained HTML report: input, settings, status, consensus, starred graphs, notes and methods."""
    problem, overall = result.problem, curation.consensus(result)
    look = look_of(problem)
    edges = overall.edges()
    by_rate = [curation.consensus(result, rate) for rate in result.rates if 1 < len(result.rates) <= 5]
    return _template().render(
        result=result,
        problem=problem,
        overall=overall,
        size=size_in_words(problem),
        weights=weight_range(problem),
        measured=picture(problem.graph, look),
        measured_matrices=measured_matrices(problem),
        known={
            "present": _ordered(problem, problem.known_present),
            "absent": _ordered(problem, problem.known_absent),
        },
        priors=sorted(problem.priors.items(), key=lambda prior: -abs(prior[1])),
        open=[edge for edge in edges if edge.standing == "open"],
        by_rate=by_rate,
        **consensus_pictures(overall, edges, look),
        **cards(result, overall, look),
        survival=curation.survival(result) if result.settings.tolerance and len(result.members) else None,
        profile=_profile(result),
        methods=methods(result),
        reference=REFERENCE,
        embedded=_embedded(formats.dump(problem)[0]),
        embedded_shares=_embedded(shares(result)) if len(edges) * 40 <= _MOST_EMBEDDED_BYTES else None,
        shared=[(edge.source, edge.target) for edge in edges if edge.standing != "open"],
        writer=version("grace-dash"),
        most_rows=_MOST_ROWS,
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=lambda value: f"{value:,.10g}",
        percent=percent,
        counted=counted,
        arrows=_arrows,
        in_text=_in_text,
        rates=rates_in_words,
    )
    environment.globals.update(step_time=curation.step_time)
    return environment.get_template("report.html")


def _embedded(content: bytes) -> str | None:
    return b64encode(content).decode() if len(content) <= _MOST_EMBEDDED_BYTES else None


def _arrows(pairs: list[Pair]) -> Markup:
    """Edges in a row. A long list is folded away."""
    shown = ", ".join(f"{source}\u00a0→\u00a0{target}" for source, target in pairs[:_MOST_LISTED_EDGES])
    more = len(pairs) - _MOST_LISTED_EDGES
    text = shown + (f", and {more:,} more" if more > 0 else "") or "none"
    if len(pairs) < _FOLDED_FROM_EDGES:
        return escape(text)
    return Markup("<details><summary>{}</summary>{}</details>").format(counted(len(pairs), "edge"), text)


def _in_text(value: object) -> str:
    """A value of the provenance, whose shape is free."""
    if isinstance(value, Mapping):
        inside = (key if item == [key] else f"{key} ({_in_text(item)})" for key, item in value.items())
        return some(inside, _MOST_ROWS)
    if isinstance(value, list | tuple):
        return some(
            (f"({_in_text(item)})" if isinstance(item, list) else _in_text(item) for item in value),
            _MOST_ROWS,
        )
    return ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)


def _ordered(problem: Problem, pairs: Iterable[Pair]) -> list[Pair]:
    return problem.graph.pairs(problem.graph.matrix(pairs))


def _profile(result: Result) -> list[tuple[list[int], curation.RateCost]]:
    """The outcome at each rate. Successive rates with the same one share a row."""
    groups = groupby(curation.rate_profile(result), lambda outcome: replace(outcome, rate=0))
    return [([outcome.rate for outcome in outcomes], shared) for shared, outcomes in groups]
