"""Tetrad's knowledge files, whose tiers and required and forbidden edges become known causal edges."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase

import numpy as np

from grace_dash.errors import InputError, suggestion
from grace_dash.formats.files import located
from grace_dash.formats.reading import Options, Reading, Upload
from grace_dash.formats.tetrad import with_lags
from grace_dash.formats.words import counted, some
from grace_dash.graph import Graph
from grace_dash.problem import Problem

SIGNATURE = re.compile(
    r"^[^\S\n]*+(/knowledge|addtemporal|forbiddirect|requiredirect)[^\S\n]*+$", re.I | re.M
)

_SECTIONS = ("addtemporal", "forbiddirect", "requiredirect", "forbiddengroup", "requiredgroup")

Rule = tuple[int, str, list[str], list[str]]  # a line, its section, and two lists of words


def read(file: Upload, options: Options) -> Reading:
    """The knowledge added to the current problem. With none, it is a problem over the nodes that it names."""
    rules = _rules(file.text)
    words = [
        word for _, section, *sides in rules for side in sides[section == "addtemporal" :] for word in side
    ]
    words = list(dict.fromkeys(words))
    if options.current is None:
        names = dict.fromkeys(name for name, _ in with_lags(words).values() if "*" not in name)
        problem = Problem(Graph(names))
    else:
        problem = options.current
    graph = problem.graph
    lags = with_lags([*words, *graph.nodes]) | {name: (name, 0) for name in graph.nodes}
    required, forbidden = problem.required.copy(), problem.forbidden.copy()
    tiers: dict[int, list[int]] = {}
    closed, near, lagged = set(), set(), []

    def rows(side: list[str]) -> list[int]:
        return [row for word in side for row in _matching(lags[word][0], graph)]

    for at, section, left, right in rules:
        with located(f"Line {at}"):
            if section == "addtemporal":
                tier = int(left[0].rstrip("*-"))
                tiers.setdefault(tier, []).extend(rows([word for word in right if not lags[word][1]]))
                lagged += [word for word in right if lags[word][1]]
                closed |= {tier} if "*" in left[0] else set()
                near |= {tier} if "-" in left[0] else set()
            elif (steps := {lags[a][1] - lags[b][1] for a in left for b in right}) <= {0} or steps == {1}:
                (required if "require" in section else forbidden)[np.ix_(rows(left), rows(right))] = True
            else:
                lagged.append(" ".join(left + right))
    for tier, members in tiers.items():
        barred = [
            row
            for other, others in tiers.items()
            if other < tier or (other == tier and tier in closed) or (other > tier + 1 and tier in near)
            for row in others
        ]
        loops = forbidden.diagonal().copy()
        forbidden[np.ix_(members, barred)] = True
        np.fill_diagonal(forbidden, loops)  # a tier orders different variables
    added = (
        f"{counted(int((required & ~problem.required).sum()), 'required edge')} and "
        f"{counted(int((forbidden & ~problem.forbidden).sum()), 'forbidden edge')}"
    )
    notices = [
        f"Added {added} to the known edges."
        if options.current is not None
        else f"This is a knowledge file, with {added} and no measured graph. Add it to one with --knowledge."
    ]
    if lagged:
        notices.append(f"Left out knowledge about other lags than one step: {some(lagged)}.")
    known = frozenset(graph.pairs(required)), frozenset(graph.pairs(forbidden))
    return Reading(
        replace(problem, known_present=known[0], known_absent=known[1]), tuple(notices), kind="knowledge"
    )


def _rules(text: str) -> list[Rule]:
    rules: list[Rule] = []
    section, waiting = "", None
    for at, line in enumerate(text.split("\n"), 1):
        words = line.split()
        if not words or words[0].startswith("/"):
            continue
        if len(words) == 1 and words[0].lower() in _SECTIONS and not waiting:
            section = words[0].lower()
        elif (section == "addtemporal" and re.fullmatch(r"[0-9]{1,6}[*-]{0,2}", words[0])) or (
            section.endswith("direct") and len(words) == 2
        ):
            rules.append((at, section, words[:1], words[1:]))
        elif section.endswith("group"):  # a line of sources, then a line of targets
            rules += [(at, section, waiting, words)] if waiting else []
            waiting = None if waiting else words
        else:
            wanted = {"": "a section's name", "addtemporal": "a tier's number"}.get(section, "two names")
            raise InputError(f"Line {at}: expected {wanted}, but found {line.strip()[:60]!r}.")
    if waiting:
        raise InputError("The last group has a line of sources and no line of targets.")
    return rules


def _matching(word: str, graph: Graph) -> list[int]:
    """The nodes that a name, or a pattern with `*`, stands for."""
    if word in graph.index:
        return [graph.index[word]]
    pattern = re.sub(r"[?[]", r"[\g<0>]", word)
    if rows := [row for row, name in enumerate(graph.nodes) if fnmatchcase(name, pattern)]:
        return rows
    raise InputError(f"There is no node {word!r} in the graph.{suggestion(word, graph.nodes)}")
