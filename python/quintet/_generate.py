"""`generate`: random instances of a problem."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, overload

import numpy as np

from quintet import _core
from quintet._arguments import refuse

Size: TypeAlias = int | str | Sequence[int] | None


def _whole_number(option: str, value: int) -> int:
    if not isinstance(value, int | np.integer) or not 0 <= value < 2**63:
        refuse(option, "a whole number from 0 to 2**63 - 1", value)
    return int(value)


@overload
def generate(
    problem: str,
    *,
    size: Size = None,
    count: int = 1,
    seed: int = 0,
    answers: Literal[False] = False,
) -> list[str]: ...
@overload
def generate(
    problem: str, *, size: Size = None, count: int = 1, seed: int = 0, answers: Literal[True]
) -> list[tuple[str, str]]: ...
def generate(
    problem: str, *, size: Size = None, count: int = 1, seed: int = 0, answers: bool = False
) -> list[str] | list[tuple[str, str]]:
    """Random instances, each a line that the problem's function takes as its only argument.

    A seed gives the same lines on every machine, and the same as the command's.

    Args:
        problem: "swim", "slide", "swap", "split" or "symbol".
        size: (rows, columns) or "ROWSxCOLS" for swim and slide, the length for swap, the nodes for
            split and the row for symbol. By default, small enough to solve by hand.
        count: How many.
        seed: Chooses other instances.
        answers: Gives pairs of a line and its answer, as the command prints it.

    >>> generate("symbol", size=10, count=2, answers=True)
    [('10 291', '1'), ('10 382', '1')]
    """
    if isinstance(size, Sequence) and not isinstance(size, str):
        size = "x".join(map(str, size))
    pairs = _core.generate(
        str(problem),
        None if size is None else str(size),
        _whole_number("count", count),
        _whole_number("seed", seed),
        bool(answers),
    )
    return pairs if answers else [line for line, _ in pairs]
