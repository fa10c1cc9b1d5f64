"""Every limit on input, in one place. Each is set above what users really bring."""

from grace_dash.errors import InputError

MB = 1_000_000

NODES = 5_000
NAME_LENGTH = 200
RATE = 100
WEIGHT = 1_000_000
MEMBERS = 1_000_000
NESTING = 32
FILE_BYTES = 500 * MB
UNPACKED_BYTES = 2_000 * MB
PICKLE_BYTES = 50 * MB
GROUP_EDGES = 1_000_000
LINK_CHARACTERS = 8_000
RUN_MEMORY_BYTES = 4_000 * MB
SOLVES_A_BROWSER = 8
RUNS_A_BROWSER = 50
STORED_BYTES = 2_000 * MB
LAB_NODES = 20
LAB_MEMBERS = 1_000
LAB_SECONDS = 3


def require(amount: float, limit: float, what: str) -> None:
    """Refuse an amount past its limit.

    >>> require(6000, NODES, "The number of nodes")
    Traceback (most recent call last):
    grace_dash.errors.InputError: The number of nodes is 6,000, and the limit is 5,000.
    """
    if amount > limit:
        raise InputError(f"{what} is {amount:,}, and the limit is {limit:,}.")
