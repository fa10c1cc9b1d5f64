"""clingo facts, as gunfolds and the paper write them. They are matched as text, and never run."""

import json
import re
from collections.abc import Iterator

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.draft import BIDIRECTED, DIRECTED, Draft
from grace_dash.formats.files import damaged
from grace_dash.formats.reading import AmbiguityError, Options, Reading, Upload, pick
from grace_dash.formats.words import in_numeric_order, number
from grace_dash.problem import Problem

SIGNATURE = re.compile(r"h(?:bi)?directed\s*\(|\bnode\s*\(\s*1\s*\.\.")

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = re.compile(rf"({_STRING}?)|%\*(?s:.*?)(?:\*%|\Z)|%.*")
_STATEMENT = re.compile(rf"\s*+((?:[^.\"]++|\.\.|{_STRING})*+)(\.|\"|\Z)")
_TERM = rf"(?:-?\d++|[a-z]\w*+|{_STRING})"
_FACT = re.compile(rf"(no_)?h(directed|bidirected)\s*\(\s*({_TERM}(?:\s*,\s*{_TERM}){{1,3}})\s*\)\s*")
_KNOWN = re.compile(rf"edge1\s*\(\s*({_TERM})\s*,\s*({_TERM})\s*\)\s*")
_NODES = re.compile(rf"node\s*\(\s*({_TERM}(?:\s*(?:\.\.|;)\s*{_TERM})*+)\s*\)\s*")
_CONSTANT = re.compile(r"#const\s+(\w+)\s*=\s*(\d+)\s*")
_NAMING = re.compile(rf"^% node (\d+) is ({_STRING})", re.MULTILINE)


def read(file: Upload, options: Options) -> Reading:
    facts, known, declared, others = [], [], [], []
    constants: dict[str, str] = {}
    for statement in _statements(file.text):
        if found := _FACT.fullmatch(statement):
            facts.append((not found[1], found[2], re.findall(_TERM, found[3]), statement))
        elif found := _KNOWN.fullmatch(statement):
            known.append(found.groups())
        elif found := _NODES.fullmatch(statement):
            declared += re.findall(rf"({_TERM})(?:\s*\.\.\s*({_TERM}))?", found[1])
        elif found := _CONSTANT.fullmatch(statement):
            constants[found[1]] = found[2]
        elif re.match(r"(no_)?h(bi)?directed\b", statement) and ":-" not in statement:
            raise InputError(f"{statement[:60]!r} is not a fact with two to four plain arguments.")
        else:
            others.append(" ".join(statement.split())[:40])
    if others and not facts:
        raise InputError("There are no hdirected or hbidirected facts here.")
    if not declared and "n" in constants:
        declared = [("1", "n")]
    terms = list(dict.fromkeys(term for a, b in dict.fromkeys(declared) for term in _span(a, b, constants)))
    used = [term for _, _, arguments, _ in facts for term in arguments[:2]] + [
        t for pair in known for t in pair
    ]
    if terms and (strays := set(used).difference(terms)):
        raise InputError(f"A fact names the node {min(strays)}, which no node(...) fact declares.")
    labels = dict(_NAMING.findall(file.text))
    names = {term: _name(labels.get(term, term)) for term in terms or in_numeric_order(used)}
    draft = Draft()
    for name in names.values():
        draft.node(name)
    if len(draft.nodes) < len(names):
        raise InputError("Two nodes have the same name.")
    weighed = _third_is_weight(facts, options)
    graphs: dict[str, list[tuple[bool, str, list[str], str]]] = {}
    for fact in facts:
        indexed = len(fact[2]) == 4 or (len(fact[2]) == 3 and not weighed)
        graphs.setdefault(fact[2][-1] if indexed else "1", []).append(fact)
    absent = set()
    for present, kind, (source, target, *rest), statement in pick(
        graphs or {"1": []}, options.pick, "graphs"
    ):
        if present or kind == DIRECTED or source != target:  # gunfolds also denies each bidirected loop
            weight = number(rest[0], f"The weight in {statement}") if len(rest) > (not weighed) else None
            draft.add(kind, names[source], names[target], weight, present)
            if not present:
                absent.add((kind, draft.pair(kind, names[source], names[target])))
    if both := [pair for kind, pair in absent if kind == DIRECTED and pair in draft.edges[kind]]:
        raise InputError(f"The edge {' -> '.join(min(both))} is stated to be both present and absent.")
    draft.leave_out("statement| that is no fact about the graph", others)
    draft.known.update((names[source], names[target]) for source, target in known)
    return draft.reading()


def _statements(text: str) -> Iterator[str]:
    for found in _STATEMENT.finditer(_COMMENT.sub(lambda found: found[1] or " ", text)):
        if found[2] != "." and found[0].strip():
            raise InputError(f"The statement {found[0].strip()[:60]!r} does not end in a full stop.")
        if found[1]:
            yield found[1]


def _span(first: str, last: str, constants: dict[str, str]) -> list[str]:
    if not last:
        return [first]
    low, high = (
        int(number(constants.get(end, end), "Each end of a range of nodes")) for end in (first, last)
    )
    limits.require(high - low + 1, limits.NODES, "The number of nodes")
    return [str(node) for node in range(low, high + 1)]


def _name(term: str) -> str:
    with damaged("quoted name"):
        return json.loads(term) if term.startswith('"') else term


def _third_is_weight(facts: list[tuple[bool, str, list[str], str]], options: Options) -> bool:
    """Only weighted facts state absences, and a third argument that is always 1 reads the same either way."""
    triples = [fact for fact in facts if len(fact[2]) == 3]
    if options.third or not (telling := [fact for fact in triples if fact[2][2] != "1"]):
        return options.third == "weight"
    if not all(present for present, *_ in triples):
        return True
    third = telling[0][2][2]
    raise AmbiguityError(
        f"What is the {third} in {telling[0][3].strip()}?",
        "third",
        {"weight": "The edge's weight, as in the paper", "index": "The number of a graph, as in gunfolds"},
    )


def has_whole_weights(problem: Problem) -> bool:
    return not (problem.directed_weights % 1).any() and not (problem.bidirected_weights % 1).any()


def write(problem: Problem) -> bytes:
    """Facts over nodes 1 to n, named in comments. Weights are written when all are whole numbers."""
    graph = problem.graph
    lines = [
        f"% node {at} is {json.dumps(name, ensure_ascii=False)}" for at, name in enumerate(graph.nodes, 1)
    ]
    lines += [f"#const n = {len(graph)}.", "node(1..n)."]
    every = np.ones_like(graph.directed)
    kinds = (
        (DIRECTED, graph.directed, problem.directed_weights, every),
        (BIDIRECTED, graph.bidirected, problem.bidirected_weights, np.triu(every, 1)),
    )
    weighted = has_whole_weights(problem) and any((weights[pairs] != 1).any() for *_, weights, pairs in kinds)
    for kind, edges, weights, pairs in kinds:
        shown = pairs if weighted else pairs & edges
        for (source, target), present, weight in zip(
            (np.argwhere(shown) + 1).tolist(), edges[shown].tolist(), weights[shown].tolist(), strict=True
        ):
            rest = f",{weight:.0f},1" if weighted else ""
            lines.append(f"{'' if present else 'no_'}h{kind}({source},{target}{rest}).")
    return "\n".join([*lines, ""]).encode()
