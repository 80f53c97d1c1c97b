"""`slide`: the fewest moves that solve a sliding-tile board."""

import math
import numbers
import os
import time
from dataclasses import dataclass, field
from typing import Any, Literal, overload

from quintet import _core
from quintet._arguments import refuse, text_of, threads_of
from quintet._diagnostics import progress_shown, warn
from quintet._reasons import Reasons
from quintet._result import Result

# The last solver, by its time limit, with the tables that it has loaded. A solver serves one call
# at a time, so a call takes it out of here.
_idle_solvers: dict[float, _core.Solver] = {}


class _Default(int):
    """A number that the caller has not given."""


_DEFAULT_TIME_LIMIT = _Default(_core.SLIDE_TIME_LIMIT)


@dataclass(frozen=True, kw_only=True)
class SlideResult(Result, Reasons):
    """What `slide` found."""

    command = "slide"
    answer: int
    """The number of moves, or -1 if the board cannot be solved."""
    tiles: list[int] = field(repr=False)
    """The tile moved at each step."""
    moves: str
    """U, D, L or R for each step: the way the tile goes."""
    optimal: bool
    """Whether the answer is proven to be the least."""
    lower_bound: int | None
    """No solution is shorter. None if there is no solution."""

    def _render(self, wanted: _core.Wanted) -> bytes:
        board = _core.read_board(text_of(self.input["board"]))
        goal = _core.read_goal(text_of(self.input["goal"]), board)
        proof = self.optimal, self.lower_bound, int(self.stats["nodes"])
        return _core.render_slide(wanted, board, goal, self.tiles, self.moves, *proof)


@dataclass(frozen=True, kw_only=True)
class PlayResult(Result):
    """Where the `moves` given to `slide` lead."""

    command = "slide"
    answer: list[list[int]]
    """The board reached."""
    tiles: list[int] = field(repr=False)
    """The tile moved at each step."""
    moves: str
    """The moves, with a letter for each."""
    solved: bool
    """Whether the board reached is the goal."""

    def explain(self) -> str:
        """The lines that `--explain` prints after the answer."""
        board = _core.read_board(text_of(self.input["board"]))
        goal = _core.read_goal(text_of(self.input["goal"]), board)
        return _core.explain_play(board, goal, self.moves)


@overload
def slide(
    board: object,
    goal: object = ...,
    *,
    fast: bool = ...,
    effort: float | str | None = ...,
    time_limit: float | str | None = ...,
    checkpoint: str | os.PathLike[str] | None = ...,
    progress: bool = ...,
    threads: int | None = ...,
) -> SlideResult: ...
@overload
def slide(
    board: object, goal: object = ..., *, moves: str, shorten: Literal[False] = ...
) -> PlayResult: ...
@overload
def slide(
    board: object,
    goal: object = ...,
    *,
    moves: str,
    shorten: Literal[True],
    threads: int | None = ...,
) -> SlideResult: ...
def slide(
    board: object,
    goal: object = "last",
    *,
    fast: bool = False,
    effort: float | str | None = None,
    time_limit: float | str | None = _DEFAULT_TIME_LIMIT,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = False,
    moves: str | None = None,
    shorten: bool = False,
    threads: int | None = None,
) -> SlideResult | PlayResult:
    """Finds the fewest moves that solve a sliding-tile board.

    Args:
        board: Rows of tiles with 0 for the blank, as lists or an array, or a string such as
            "1 2 3/4 0 5". A flat list of a square number of tiles is a square board.
        goal: "last" (1 2 ... 0), "first" (0 1 2 ...), "snail", or any board.
        fast: Find a short solution, which need not be the shortest.
        effort: With `fast`, about how many seconds one core looks for a shorter one. There is
            then no time limit, unless one is given.
        time_limit: Seconds or a time such as "10m", building and loading tables included; 0 or
            None for no limit. If it ends the search, there is a warning, and the result is the
            best found and not `optimal`.
        checkpoint: A file in which the search is saved, and from which it goes on if it exists.
        progress: Show the search's progress. It needs tqdm.
        moves: Play these, such as "RRD" or "R2D", and give the board reached.
        shorten: Find a solution that is no longer than `moves`, which must solve the board.
        threads: The most threads to use; by default, all cores.

    >>> slide([[1, 2, 3], [4, 0, 5]]).moves
    'L'
    >>> slide("4 1 2/5 0 3", moves="RDL2").answer
    [[1, 2, 0], [4, 5, 3]]
    """
    if time_limit is _DEFAULT_TIME_LIMIT:
        seconds: float = int(_core.default_time_limit(effort is not None))
    else:
        seconds = 0 if time_limit in (None, math.inf) else _seconds(time_limit, "time_limit")
    effort = None if effort is None else _seconds(effort, "effort")
    thread_count = threads_of(threads)
    if fault := _core.slide_options_fault(
        fast=bool(fast),
        effort=effort is not None,
        time_limit=time_limit is not _DEFAULT_TIME_LIMIT,
        checkpoint=checkpoint is not None,
        moves=moves is not None,
        shorten=bool(shorten),
    ):
        raise ValueError(fault)
    path = b"" if checkpoint is None else os.fsencode(checkpoint)
    if checkpoint is not None and (not path or b"\0" in path):
        refuse("checkpoint", "a file name", checkpoint)
    start = _core.read_board(text_of(board))
    end = _core.read_goal(text_of(goal), start)
    named = isinstance(goal, str) and goal.isalpha()
    given: dict[str, Any] = {"board": _rows(start), "goal": goal if named else _rows(end)}
    if moves is not None:
        letters = _core.read_moves(text_of(moves))
        given |= {"moves": letters, "shorten": bool(shorten)}
        if not shorten:
            return _played(start, end, letters, given)
        with progress_shown(progress):
            return _solved(_core.shorten(start, end, letters, thread_count), given)
    given |= {"fast": bool(fast), "time_limit": seconds}
    if effort is not None:
        given["effort"] = effort
    with progress_shown(progress):
        if fast:
            return _solved(_core.slide_fast(start, end, effort, seconds, thread_count), given)
        solver = _idle_solvers.pop(seconds, None) or _core.Solver(seconds)
        _idle_solvers.clear()
        solution = solver.solve(start, end, path, seconds, thread_count)
    _idle_solvers[seconds] = solver
    result = _solved(solution, given)
    if not result.optimal:
        advice = "call it again to go on" if path else "raise time_limit, or use fast=True"
        warn(f"{solution[-1]}; {advice}")
    return result


def _seconds(given: object, option: str) -> float:
    if isinstance(given, numbers.Real) and 0 <= float(given) < math.inf:
        return int(given) if isinstance(given, numbers.Integral) else float(given)
    seconds = _core.parse_duration(text_of(given)) if isinstance(given, str) else None
    if seconds is None:
        refuse(option, _core.DURATION_FORMS, given)
    return seconds


def _solved(solution: "_core._Solution", given: dict[str, Any]) -> SlideResult:
    length, tiles, moves, optimal, lower_bound, nodes, solve_seconds, _ = solution
    return SlideResult(
        answer=length,
        tiles=tiles,
        moves=moves,
        optimal=optimal,
        lower_bound=lower_bound if length >= 0 else None,
        input=given,
        stats={"solve_seconds": solve_seconds, "nodes": nodes},
    )


def _played(start: _core.Board, end: _core.Board, moves: str, given: dict[str, Any]) -> PlayResult:
    began = time.perf_counter()
    reached, tiles = _core.play(start, moves)
    return PlayResult(
        answer=_rows(reached),
        tiles=tiles,
        moves=moves,
        solved=_rows(reached) == _rows(end),
        input=given,
        stats={"solve_seconds": time.perf_counter() - began},
    )


def _rows(board: _core.Board) -> list[list[int]]:
    tiles, columns = board.tiles, board.columns
    return [tiles[first : first + columns] for first in range(0, len(tiles), columns)]
