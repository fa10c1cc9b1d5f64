"""A result without its problem, as compact bytes: MessagePack, with the table of members as packed bits."""

import zlib

import msgspec
import numpy as np

from grace_dash.errors import GraceError
from grace_dash.graph import Graph, Matrix
from grace_dash.members import Members
from grace_dash.problem import Problem
from grace_dash.result import RateOutcome, Result, Settings
from grace_dash.schema import Status


class _Answer(msgspec.Struct, tag_field="format", tag="grace-dash-answer/1"):
    status: Status
    optimal: bool
    fixed: list[int]
    open: list[int]
    has: bytes
    rates: list[int]
    fits: bytes
    costs: list[float]
    certain: bytes | None
    possible: bytes | None
    settings: Settings
    by_rate: tuple[RateOutcome, ...]
    seconds: float
    versions: dict[str, str]


def pack(result: Result) -> bytes:
    members = result.members
    answer = _Answer(
        status=result.status,
        optimal=result.optimal,
        fixed=members.fixed.tolist(),
        open=members.open.tolist(),
        has=_bits(members.has),
        rates=members.rates.tolist(),
        fits=_bits(members.fits),
        costs=members.costs.tolist(),
        certain=None if result.certain is None else _bits(result.certain.directed),
        possible=None if result.possible is None else _bits(result.possible.directed),
        settings=result.settings,
        by_rate=result.by_rate,
        seconds=result.seconds,
        versions=dict(result.versions),
    )
    return zlib.compress(msgspec.msgpack.encode(answer, enc_hook=np.generic.item), level=1)


def unpack(packed: bytes, problem: Problem) -> Result:
    try:
        answer = msgspec.msgpack.decode(zlib.decompress(packed), type=_Answer)
    except (zlib.error, msgspec.DecodeError) as error:
        raise GraceError(f"A stored answer is damaged, or from a newer release ({error}).") from None
    nodes, count = problem.nodes, len(answer.costs)

    def graph(bits: bytes | None) -> Graph | None:
        return None if bits is None else Graph(nodes, _matrix(bits, len(nodes), len(nodes)))

    return Result(
        problem=problem,
        status=answer.status,
        optimal=answer.optimal,
        members=Members(
            nodes,
            np.array(answer.fixed, np.intp),
            np.array(answer.open, np.intp),
            _matrix(answer.has, count, len(answer.open)),
            np.array(answer.rates, np.intp),
            _matrix(answer.fits, count, len(answer.rates)),
            np.array(answer.costs, float),
        ),
        certain=graph(answer.certain),
        possible=graph(answer.possible),
        settings=answer.settings,
        by_rate=answer.by_rate,
        seconds=answer.seconds,
        versions=answer.versions,
    )


def _bits(matrix: Matrix) -> bytes:
    return np.packbits(matrix).tobytes()


def _matrix(bits: bytes, rows: int, columns: int) -> Matrix:
    flat = np.unpackbits(np.frombuffer(bits, np.uint8), count=rows * columns)
    return flat.view(bool).reshape(rows, columns)
