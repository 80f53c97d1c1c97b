"""`swap`: whether the rewrites XL->LX and RX->XR turn one string into another."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from quintet import _core
from quintet._arguments import text_of
from quintet._reasons import Reasons
from quintet._result import Result


class Obstacle(NamedTuple):
    """The first token that fails when the tokens of two strings are paired from the left."""

    kind: Literal["order", "direction", "count"]
    """The letters differ, it would move the wrong way, or it has no partner."""
    start: int | None
    end: int | None


@dataclass(frozen=True, kw_only=True)
class SwapResult(Result, Reasons):
    """What `swap` found; true or false as its answer is. Witnesses are worked out on first use."""

    command = "swap"
    answer: bool
    _lanes: tuple[str, str] = field(repr=False)

    def __bool__(self) -> bool:
        return self.answer

    @property
    def moves(self) -> int | None:
        """How many rewrites it takes, or None if it cannot be done."""
        return self._effort[0]

    @property
    def rounds(self) -> int | None:
        """The fewest rounds, when in each any tokens may step into cells that were empty."""
        return self._effort[1]

    @cached_property
    def plan(self) -> list[tuple[int, int]] | None:
        """From where to where each moving token goes, in an order that can be carried out."""
        return _core.plan(*self._lanes) if self.answer else None

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """Why it cannot be done, or None if it can."""
        return None if self.answer else Obstacle(*_core.find_obstacle(*self._lanes))

    @cached_property
    def _effort(self) -> tuple[int | None, int | None]:
        return _core.measure(*self._lanes) if self.answer else (None, None)

    def _render(self, wanted: _core.Wanted) -> bytes:
        return _core.render_swap(wanted, *self._lanes, self.answer)


def swap(start: str | bytes, end: str | bytes | None = None) -> SwapResult:
    """Finds whether the rewrites XL->LX and RX->XR turn one string into another.

    Args:
        start: Letters L, R and X in either case; _ and . also mean X, and white space is ignored.
            Alone, it is the contest's whole input line.
        end: As many letters.

    >>> swap("RXXLRXRXL", "XRLXXRRLX")
    SwapResult(answer=True)
    """
    texts = [_letters(text) for text in ((start,) if end is None else (start, end))]
    if len(texts) == 2:
        try:
            return _solve(*texts)  # Bare letters are read where they lie.
        except ValueError:
            pass
    return _solve(*_core.read_lanes(texts))


def _letters(given: object) -> str:
    if isinstance(given, list | tuple) and all(isinstance(item, str) for item in given):
        given = "".join(given)
    return text_of(given)


def _solve(start: str, end: str) -> SwapResult:
    began = time.perf_counter()
    return SwapResult(
        answer=_core.can_transform(start, end),
        _lanes=(start, end),
        input={"start": start, "end": end},
        stats={"solve_seconds": time.perf_counter() - began},
    )
