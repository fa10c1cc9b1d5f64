"""What a link with a lag, as Tetrad and tigramite give it, means for a measured graph."""

from dataclasses import dataclass, field

from grace_dash.errors import InputError
from grace_dash.formats.draft import BIDIRECTED, DIRECTED, Draft
from grace_dash.formats.reading import Reading


@dataclass
class LaggedDraft(Draft):
    """An arrow at lag 1 is directed. Every link within one time is bidirected. The rest is reported."""

    instant: list[str] = field(default_factory=list)
    longer: list[str] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    unsure: set[tuple[str, str]] = field(default_factory=set)

    def add_link(self, first: str, mark: str, second: str, lag: int, weight: float | None) -> None:
        """Record that `first`, `lag` steps earlier, is joined to `second`. The first weight given is kept."""
        if lag < 0:
            first, mark, second, lag = second, mirrored(mark), first, -lag
        self.node(first)
        self.node(second)
        if lag > 1:
            self.longer.append(f"{first} {mark} {second} (lag {lag})")
        elif lag == 1 and mark != "-->":
            self.unclear.append(f"{first} {mark} {second}")
            if mark[0] != "<":
                self.unsure.add((first, second))
        elif lag == 0 and first == second:
            raise InputError(f"{first!r} cannot be linked with itself at the same time.")
        else:
            kind = DIRECTED if lag else BIDIRECTED
            if self.pair(kind, first, second) not in self.edges[kind]:
                self.add(kind, first, second, weight)
                if not lag and mark in ("-->", "<--"):
                    self.instant.append(f"{first} {mark} {second}")

    def reading(self) -> Reading:
        for pair in self.unsure - self.edges[DIRECTED]:
            self.weights[DIRECTED][pair] = 0
        self.leave_out("link| at lag 2 or more, for which a measured graph has no place", self.longer)
        self.leave_out("link| at lag 1 with another mark than -->", self.unclear)
        self.report_same_time(self.instant)
        return super().reading()


def mirrored(mark: str) -> str:
    """
    >>> mirrored("o->")
    '<-o'
    """
    return mark[::-1].translate(str.maketrans("<>", "><"))
