"""Matrices of up to 8 × 8 for compiled code: Boolean ones as a word, and real ones as a row of 64 numbers.

Entry (row, column) is at place 8 · row + column.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from grace_dash.solver.bits import ZERO, helper, intrinsic

SIDE = 8
Board = np.uint64

_FIRST_COLUMN, _FIRST_ROW = Board(0x0101010101010101), Board(0xFF)


def to_boards(matrices: np.ndarray) -> np.ndarray:
    """The word of a Boolean matrix, or of each in a stack."""
    rows = np.zeros((*matrices.shape[:-2], SIDE), np.uint8)
    rows[..., : matrices.shape[-1]] = np.packbits(matrices, axis=-1, bitorder="little")[..., 0]
    return rows.view("<u8")[..., 0]


def from_boards(boards: np.ndarray, size: int) -> np.ndarray:
    """The stack of Boolean matrices that a row of words stands for."""
    rows = boards.astype("<u8").view(np.uint8).reshape(-1, SIDE, 1)[:, :size]
    return np.unpackbits(rows, axis=2, count=size, bitorder="little").view(np.bool_)


@helper
def step(causal: Board, directed: Board, bidirected: Board) -> tuple[Board, Board]:
    """The measured edges at the next rate. The bidirected ones gain a diagonal, which has no price."""
    longer = ZERO
    for node in range(SIDE):
        row = directed >> Board(SIDE * node) & _FIRST_ROW
        longer |= (causal >> Board(node) & _FIRST_COLUMN) * row
        # Bit j of the row moves to the foot of byte j, so the product joins every two nodes in the row.
        copies = row * _FIRST_COLUMN & Board(0x8040201008040201)
        bidirected |= (copies + Board(0x7F7F7F7F7F7F7F7F) >> Board(7) & _FIRST_COLUMN) * row
    return longer, bidirected


def _multiplier(flip_left: bool, flip_right: bool) -> Any:
    """A function (table, out, plus, left, right) on rows of a float32 table: out = plus + left · right."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, places = ir.VectorType(ir.FloatType(), 64), ir.VectorType(ir.IntType(32), 64)
        table = context.make_array(signature.args[0])(context, builder, arguments[0])
        rows = builder.bitcast(table.data, vector.as_pointer())
        out, *inputs = (builder.gep(rows, [row]) for row in arguments[1:])
        total, left, right = (builder.load(row, align=4) for row in inputs)
        order = np.arange(64).reshape(SIDE, SIDE)
        for middle in range(SIDE):
            column = np.repeat((order.T if flip_left else order)[:, middle], SIDE).tolist()
            row = np.tile((order.T if flip_right else order)[middle], SIDE).tolist()
            product = builder.fmul(
                builder.shuffle_vector(left, left, ir.Constant(places, column)),
                builder.shuffle_vector(right, right, ir.Constant(places, row)),
            )
            total = builder.fadd(total, product)
        builder.store(total, out, align=4)

    @intrinsic
    def multiply(_context: Any, table: Any, _out: Any, _plus: Any, _left: Any, _right: Any) -> Any:
        return types.void(table, *[types.int64] * 4), generate

    return multiply


multiply, multiply_left_transposed, multiply_right_transposed = (
    _multiplier(False, False),
    _multiplier(True, False),
    _multiplier(False, True),
)
