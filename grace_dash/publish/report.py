"""The report: one HTML file with no scripts and nothing to fetch. Long lists are cut, and say so."""

from base64 import b64encode
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grace_dash import curation, formats, provenance
from grace_dash.formats.words import counted
from grace_dash.graph import Pair
from grace_dash.publish.methods import methods, references, size_in_words, weight_range
from grace_dash.publish.origin import record_rows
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
    shared = [(edge.source, edge.target) for edge in edges if edge.standing != "open"]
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
            "present": problem.graph.pairs(problem.required),
            "absent": problem.graph.pairs(problem.forbidden),
        },
        priors=sorted(problem.priors.items(), key=lambda prior: -abs(prior[1])),
        open=[edge for edge in edges if edge.standing == "open"],
        by_rate=by_rate,
        **consensus_pictures(overall, edges, look, problem.known_present),
        **cards(result, overall, look),
        survival=curation.survival(result) if result.settings.tolerance and len(result.members) else None,
        profile=_profile(result),
        methods=methods(result),
        references=references(problem),
        notices=provenance.notices(problem),
        record=record_rows(problem),
        embedded=_embedded(formats.dump(problem)[0]),
        embedded_shares=_embedded(shares(result)) if len(edges) * 40 <= _MOST_EMBEDDED_BYTES else None,
        found=[pair for pair in shared if pair not in problem.known_present],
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


def _profile(result: Result) -> list[tuple[list[int], curation.RateCost]]:
    """The outcome at each rate. Successive rates with the same one share a row."""
    groups = groupby(curation.rate_profile(result), lambda outcome: replace(outcome, rate=0))
    return [([outcome.rate for outcome in outcomes], shared) for shared, outcomes in groups]
