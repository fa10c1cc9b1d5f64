"""The Questions tab: the edges most worth finding out about, and the class as independent choices."""

from dash import Dash, Input, Output, html
from dash.development.base_component import Component

from grace_dash import curation
from grace_dash.formats.words import counted
from grace_dash.result import Result
from grace_dash.ui.curation import parts, tab
from grace_dash.ui.curation.parts import answer, edge_list, heading, remark
from grace_dash.ui.screen import Screen

NAME, TITLE = "questions", "Questions"

_QUESTIONS = 8
_MOST_OPTIONS = 8


def layout() -> html.Div:
    head = html.Div([heading("Independent choices"), parts.rate_picker(NAME)], className="curation-bar")
    return tab.frame(
        NAME,
        html.Div([heading("Best questions"), html.Div(id="questions-list")], className="curation-scroll"),
        html.Div([head, html.Div(id="questions-choices")], className="curation-scroll"),
    )


def register(app: Dash) -> None:
    outputs = [Output("questions-list", "children"), Output("questions-choices", "children")]

    @tab.on_result(app, NAME, outputs + parts.rate_outputs(NAME), Input("questions-rate", "value"))
    def render(_: Screen, result: Result, picked: str) -> list:
        rate, picker = parts.picked_rate(result, picked)
        return [_questions(result), _choices(result, rate), *picker]


def _questions(result: Result) -> list[Component]:
    whole, asked = result.status == "complete", curation.questions(result, _QUESTIONS)
    if not asked:
        settled = "One graph is left, so no edge is open. See it under Members."
        return [remark(settled if whole else "No edge is known to be open yet.")]
    scope = (
        "Answer from what you know. Each button says how many graphs it leaves."
        if whole
        else f"Counts cover only the {counted(len(result.members), 'graph')} listed. An answer solves again."
    )
    return [remark(scope), *map(_question, asked)]


def _question(question: curation.Question) -> html.Div:
    edge = [(question.source, question.target)]
    target = "itself" if question.source == question.target else html.B(question.target)
    ties = [
        f"{words} {edge_list(pairs, 4)}."
        for words, pairs in (("Always with", question.together), ("Never with", question.excludes))
        if pairs
    ]
    return html.Div(
        [
            html.Div(["Does ", html.B(question.source), " drive ", target, "?"], className="curation-ask"),
            answer(["Yes", html.Small(f"{question.yes:,}")], present=edge),
            answer(["No", html.Small(f"{question.no:,}")], absent=edge),
            *([remark(" ".join(ties))] if ties else []),
        ],
        className="curation-card curation-question",
    )


def _choices(result: Result, rate: int | None) -> list[Component]:
    choices = curation.choices(result, rate)
    if choices is None:
        return [
            remark(
                "This needs the whole class. Answer some questions, or list more graphs in the solve options."
            )
        ]
    if not choices:
        return [remark("There is nothing left to choose.")]
    graphs = counted(curation.consensus(result, rate).count, "graph")
    if len(choices) == 1:
        summary = f"These {graphs} do not split: all their open edges depend on one another."
    else:
        sizes = " × ".join(f"{len(choice):,}" for choice in choices)
        summary = f"{graphs} = {sizes}. Each is the certain edges plus one option of every choice."
    return [remark(summary), *map(_choice, choices)]


def _choice(choice: curation.Choice) -> html.Div:
    title = html.Div(f"One of {len(choice):,} options", className="curation-ask")
    if len(choice) > _MOST_OPTIONS:
        options: list[Component] = [remark(f"They differ at {edge_list(choice.edges, 12)}.")]
    else:
        options = [
            answer(
                edge_list(choice.option(row)) or f"None of {edge_list(choice.edges, 3)}", *choice.answer(row)
            )
            for row in range(len(choice))
        ]
    return html.Div([title, *options], className="curation-card curation-choice")
