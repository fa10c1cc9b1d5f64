"""What an edge's kind and strength mean, as the columns of a table or the attributes of a network."""

from dataclasses import dataclass, field

from grace_dash.formats.draft import BIDIRECTED, DIRECTED, Draft
from grace_dash.formats.reading import Options, Reading, ask_undirected
from grace_dash.formats.words import counted
from grace_dash.graph import Pair

KIND_COLUMNS = ("kind", "type", "edgetype", "linktype", "edge", "arrow", "interaction", "mark")
WEIGHT_COLUMNS = ("weight", "strength", "value", "coefficient", "coef", "beta", "confidence", "reliability")

_KINDS = {
    DIRECTED: ("directed", "dir", "->", "-->", "→"),
    "reversed": ("<-", "<--", "←"),
    BIDIRECTED: ("bidirected", "bi", "bidir", "<->", "<-->", "↔"),
    "undirected": ("undirected", "--", "---", "o-o", "o->", "<-o"),
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words}


def kind_of(word: str) -> str | None:
    return _KIND_OF.get(word.strip().lower().replace("bi-", "bi"))


@dataclass
class EdgeDraft(Draft):
    """A draft that takes edges of any kind, and with signed strengths."""

    options: Options = field(default_factory=Options)
    negative: int = 0
    thresholded: bool = False
    first_undirected: Pair | None = None

    def add_strength(self, kind: str, source: str, target: str, strength: float | None) -> None:
        """As in a matrix, an edge weighs its strength, or its distance from a threshold that it must pass."""
        weight, present = None if strength is None else abs(strength), True
        self.negative += weight != strength
        if weight is not None and (threshold := self.options.threshold):
            weight, present, self.thresholded = round(abs(weight - threshold), 12), weight > threshold, True
        self.add_edge(kind, source, target, weight, present)

    def add_edge(self, kind: str, source: str, target: str, weight: float | None, present: bool) -> None:
        if kind == "reversed":
            self.add(DIRECTED, target, source, weight, present)
        elif kind != "undirected":
            self.add(kind, source, target, weight, present)
        elif present:
            self._add_undirected(source, target, weight)

    def _add_undirected(self, source: str, target: str, weight: float | None) -> None:
        """Record an undirected edge as the user said to read it."""
        meaning = self.options.undirected
        if meaning == "both" or source == target:
            self.add(DIRECTED, source, target, weight)
            self.add(DIRECTED, target, source, weight)
        elif meaning == "bidirected":
            self.add(BIDIRECTED, source, target, weight)
        else:
            self.add_unoriented(source, "--", target)
            if meaning is None:
                self.first_undirected = self.first_undirected or (source, target)

    def reading(self) -> Reading:
        oriented = any(source != target for pairs in self.edges.values() for source, target in pairs)
        if self.first_undirected and not oriented:
            raise ask_undirected("The graph is undirected.", self.first_undirected)
        if self.negative:
            self.notices.append(f"Dropped the sign of {counted(self.negative, 'negative strength')}.")
        if self.thresholded:
            self.notices.append(
                f"Each weight is the distance of a strength from the threshold {self.options.threshold:g}."
            )
        return super().reading()
