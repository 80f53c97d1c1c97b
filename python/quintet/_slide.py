"""`slide`: the fewest moves that solve a sliding-tile board."""

import math
import numbers
from dataclasses import dataclass, field

from quintet import _core
from quintet._arguments import refuse, text_of, threads_of
from quintet._diagnostics import warn
from quintet._reasons import Reasons
from quintet._result import Result

# The last solver, by its time limit, with the tables that it has loaded. A solver serves one call
# at a time, so a call takes it out of here.
_idle_solvers: dict[float, _core.Solver] = {}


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


def slide(
    board: object,
    goal: object = "last",
    *,
    fast: bool = False,
    time_limit: float | None = _core.SLIDE_TIME_LIMIT,
    threads: int | None = None,
) -> SlideResult:
    """Finds the fewest moves that solve a sliding-tile board.

    Args:
        board: Rows of tiles with 0 for the blank, as lists or an array, or a string such as
            "1 2 3/4 0 5". A flat list of a square number of tiles is a square board.
        goal: "last" (1 2 ... 0), "first" (0 1 2 ...), "snail", or any board.
        fast: Find a short solution, which need not be the shortest.
        time_limit: Seconds, building and loading tables included; 0 or None for no limit. If it
            ends the search, there is a warning, and the result is the best found and not `optimal`.
        threads: The most threads to use; by default, all cores.

    >>> slide([[1, 2, 3], [4, 0, 5]]).moves
    'L'
    """
    if time_limit is None or time_limit == math.inf:
        time_limit = 0
    if not isinstance(time_limit, int | float | numbers.Real) or not time_limit >= 0:
        refuse("time_limit", "a number from 0 up", time_limit)
    seconds, thread_count = float(time_limit), threads_of(threads)
    start = _core.read_board(text_of(board))
    end = _core.read_goal(text_of(goal), start)
    if fast:
        solution = _core.slide_fast(start, end, seconds, thread_count)
    else:
        solver = _idle_solvers.pop(seconds, None) or _core.Solver(seconds)
        _idle_solvers.clear()
        solution = solver.solve(start, end, seconds, thread_count)
        _idle_solvers[seconds] = solver
    length, tiles, moves, optimal, lower_bound, nodes, solve_seconds, shortfall = solution
    if not fast and not optimal:
        warn(f"{shortfall}; raise time_limit, or use fast=True")
    named = isinstance(goal, str) and goal.isalpha()
    return SlideResult(
        answer=length,
        tiles=tiles,
        moves=moves,
        optimal=optimal,
        lower_bound=lower_bound if length >= 0 else None,
        input={
            "board": _rows(start),
            "goal": goal if named else _rows(end),
            "fast": bool(fast),
            "time_limit": time_limit,
        },
        stats={"solve_seconds": solve_seconds, "nodes": nodes},
    )


def _rows(board: _core.Board) -> list[list[int]]:
    tiles, columns = board.tiles, board.columns
    return [tiles[first : first + columns] for first in range(0, len(tiles), columns)]
