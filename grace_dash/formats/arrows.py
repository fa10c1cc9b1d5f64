"""Arrow text (`A -> B -> A; B <-> C`) and DAGitty, which wraps it in `dag { }`."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.draft import ARROWS, Draft, needs_node_list, weighted_edges
from grace_dash.formats.reading import Options, Reading, Upload
from grace_dash.formats.words import number, some
from grace_dash.graph import Graph
from grace_dash.problem import Problem
from grace_dash.schema import plain

_NAME = r"[\w.\u0300-\u036f]++(?:[-+/'][\w.\u0300-\u036f]++)*+"
_TOKEN = re.compile(
    rf"""(?:[^\S\n]|\#.*|//.*)*+
    (?: (?P<arrow> <--?> | --?> | <--? | [→←↔] | @-[@>]? | <-@ | --?@ | ---? (?![\d.]+\]) )
      | (?P<name> {_NAME} | -[\d.]+(?=[],]) )
      | (?P<quoted> "(?:[^"\\\n]|\\.)*+" | “[^”\n]*+” )
      | (?P<sign> [][{{}};,=\n] )
      | (?P<other> . )
      | (?P<end> \Z ) )""",
    re.VERBOSE,
)
_SPELLINGS = {"→": "->", "-->": "->", "←": "<-", "<--": "<-", "↔": "<->", "<-->": "<->"}
_WRAPPERS = {"dag", "mag", "pdag", "pag", "digraph", "graph"}
_DEFAULTS = {"graph", "node", "edge"}  # Graphviz sets default attributes with these
_ESCAPES = {"n": "\n", "r": "\r", '"': '"', "\\": "\\"}


class _Token(NamedTuple):
    kind: str
    text: str
    at: int
    bare: bool = True


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "end"
        word, at = match[kind], match.start(kind)
        if kind == "quoted":
            yield _Token(
                "name",
                re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[0]), word[1:-1]),
                at,
                False,
            )
        else:
            yield _Token(word if kind == "sign" else kind, word, at)


class _Parser:
    def __init__(self, text: str) -> None:
        self.draft = Draft()
        self.stream = _tokens(text)
        self.last = self.next = next(self.stream)
        self.wrapped = False
        self.group_edges = 0
        self.roles: list[str] = []
        self.spaced: list[str] = []

    def take(self, *kinds: str) -> bool:
        if self.next.kind not in kinds:
            return False
        self.last, self.next = self.next, next(self.stream, self.next)
        return True

    def expect(self, kind: str, wanted: str) -> str:
        if self.take(kind):
            return self.last.text
        found = {"end": "the end of the text", "\n": "the end of the line"}.get(self.next.kind)
        self.last = self.next
        hint = " Put a name with other signs in double quotes." if self.next.kind == "other" else ""
        raise InputError(f"Expected {wanted}, but found {found or repr(self.next.text[:40])}.{hint}")

    def skip(self, *kinds: str) -> None:
        while self.take(*kinds):
            pass

    def statements(self, depth: int) -> list[str]:
        """Chains up to a closing brace or the end, and the names in them."""
        limits.require(depth, limits.NESTING, "The depth of braces")
        names: dict[str, None] = {}
        before = None
        while True:
            if self.take("\n", ";"):
                before = None
            elif self.next.kind in ("}", "end"):
                return list(names)
            elif not self.take(","):
                listed, joined = self.last.kind == ",", self.chain(depth, names)
                # DAGitty would read `Left CA1 -> B` as a node Left and an edge from CA1.
                if before is not None and not self.wrapped and (before != joined or (joined and not listed)):
                    raise InputError(
                        "Two names stand side by side. Put a name with spaces in double quotes, "
                        "a group in braces, as in A -> {B C}, and a semicolon between statements."
                    )
                if before is False and not (listed or depth):
                    self.spaced += reversed(list(islice(reversed(names), 2)))
                before = joined

    def chain(self, depth: int, names: dict[str, None]) -> bool:
        """Groups joined by arrows, and whether there was an arrow."""
        if self.take("name"):
            word = self.last.text
            if (self.wrapped or word == "bb") and self.take("="):  # such as the drawing's bounding box
                self.expect("name", "a value")
                return False
            if self.last.bare and word.lower() in _WRAPPERS and not self.draft.nodes and self.wrapper():
                return False
            if self.wrapped and self.last.bare and word == "subgraph":  # Graphviz's, with an optional name
                self.take("name")
                self.skip("\n")
                return False
            if self.wrapped and self.last.bare and word in _DEFAULTS and self.next.kind == "[":
                self.attributes()
                return False
            left = [word]
            self.draft.node(word)
        else:
            left = self.group(depth)
        names.update(dict.fromkeys(left))
        links = []
        while self.take("arrow"):
            arrow = _SPELLINGS.get(self.last.text, self.last.text)
            if self.wrapped:
                self.skip("\n")
            right = self.group(depth)
            names.update(dict.fromkeys(right))
            self.group_edges += max(len(left) * len(right) - 1, 0)
            limits.require(self.group_edges, limits.GROUP_EDGES, "The number of edges written as groups")
            links.append((left, arrow, right))
            left = right
        attributes = self.attributes()
        if not links:
            self.describe(left, attributes)
        weight = number(attributes["weight"], "A weight") if "weight" in attributes else None
        for sources, arrow, targets in links:
            for source, target in product(sources, targets):
                self.draft.add_marked(source, arrow, target, weight)
        return bool(links)

    def wrapper(self) -> bool:
        """After `dag`, an optional name and the braces. Before an arrow, `dag` is a node like any other."""
        if self.wrapped or self.next.kind not in ("name", "{", "\n"):
            return False
        self.take("name")
        self.skip("\n")
        if self.next.kind != "{":
            self.expect("{", "'{'")
        self.wrapped = True
        self.group(0)
        self.skip("\n", ";")
        self.expect("end", "nothing after the closing brace")
        return True

    def group(self, depth: int) -> list[str]:
        if self.take("{"):
            names = self.statements(depth + 1)
            self.expect("}", "a closing brace")
            return names
        name = self.expect("name", "a node's name")
        self.draft.node(name)
        return [name]

    def attributes(self) -> dict[str, str]:
        found = {}
        if self.take("["):
            self.skip(",", ";", "\n")
            while not self.take("]"):
                key = self.expect("name", "an attribute or ']'").lower()
                if key.isdecimal():
                    raise InputError(f"{key} is no attribute. Write a weight as in [weight=0.5].")
                found[key] = self.expect("name", "a value") if self.take("=") else ""
                self.skip(",", ";", "\n")
        if found.get("dir", "forward") != "forward":
            raise InputError("The attribute dir is not read. Write the edge with ->, <- or <->.")
        return found

    def describe(self, names: list[str], attributes: dict[str, str]) -> None:
        for name in names:
            if "pos" in attributes:
                x, _, y = attributes["pos"].partition(",")
                self.draft.positions[name] = number(x, "A position's x"), number(y, "A position's y")
            if attributes.keys() & {"latent", "unobserved"}:
                self.roles.append(name)


def read(file: Upload, options: Options) -> Reading:
    return read_text(file.text)


def read_text(text: str) -> Reading:
    parser = _Parser(text)
    try:
        parser.statements(0)
        parser.expect("end", "a node's name")
    except InputError as error:
        raise InputError(f"Line {text.count(chr(10), 0, parser.last.at) + 1}: {error}") from None
    linked = {name for pairs in parser.draft.edges.values() for pair in pairs for name in pair}
    words = parser.spaced or _lone_first_word(text, parser.draft, linked)
    if linked and words and linked.isdisjoint(words):  # perhaps a title
        parser.draft.notices.append(f"Read these words as nodes with no edge: {some(dict.fromkeys(words))}.")
    if not parser.wrapped:
        parser.draft.report_lookalikes()
    if parser.roles:
        parser.draft.notices.append(f"Nodes marked latent are read as measured: {some(parser.roles)}.")
    return parser.draft.reading()


def _lone_first_word(text: str, draft: Draft, linked: set[str]) -> list[str]:
    """The first name, if it has a line to itself and does not start a list of the nodes."""
    lines = set(map(str.strip, text.split("\n")))
    listed = any(name in lines or f'"{name}"' in lines for name in linked)
    return [] if listed else [name for name in islice(draft.nodes, 1) if name in lines]


def arrow_text(graph: Graph) -> str:
    """A graph as arrow text, an edge a line. The nodes come first when the edges would not give their order.

    >>> print(arrow_text(Graph.from_edges(["A", "B", "left IFG"], ["AB"], [("B", "left IFG")])))
    A -> B
    B <-> "left IFG"
    """
    names = {name: _quoted(name, _NAME) for name in graph.nodes}
    edges = [(source, "->", target) for source, target in graph.directed_edges]
    edges += [(source, "<->", target) for source, target in graph.bidirected_edges]
    lines = ["; ".join(names.values())] if needs_node_list(graph) else []
    return "\n".join(lines + [f"{names[source]} {arrow} {names[target]}" for source, arrow, target in edges])


def write(problem: Problem) -> bytes:
    """Every node with its position, then every edge with its weight, with names quoted as DAGitty needs."""
    names = {name: _quoted(name, r"[A-Za-z0-9_.]+") for name in problem.nodes}
    places = {name: f' [pos="{plain(x)},{plain(y)}"]' for name, (x, y) in problem.positions.items()}
    lines = [names[name] + places.get(name, "") for name in problem.nodes]
    for kind, source, target, weight in weighted_edges(problem):
        attribute = "" if weight == 1 else f' [weight="{weight}"]'
        lines.append(f"{names[source]} {ARROWS[kind]} {names[target]}{attribute}")
    return "".join(line + "\n" for line in lines).encode()


def write_dagitty(problem: Problem) -> bytes:
    return b"dag {\n" + write(problem) + b"}\n"


def _quoted(name: str, bare: str) -> str:
    if re.fullmatch(bare, name) and name.lower() not in _WRAPPERS | _DEFAULTS | {"subgraph"}:
        return name
    return '"' + name.translate({ord(sign): "\\" + letter for letter, sign in _ESCAPES.items()}) + '"'
