"""`swim`: the lowest water level that joins two cells."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, overload

from quintet import _core
from quintet._arguments import neighbors_of, refuse, threads_of
from quintet._colours import Colours
from quintet._grid import Grid, read_grid
from quintet._places import Cell, Point, locate
from quintet._result import Result
from quintet._tile import Tile, warn_of_undeclared_marker

_MOST_CELLS_RECORDED = 10_000


@dataclass(frozen=True, kw_only=True)
class SwimResult(Result):
    """What `swim` found. All is None if cells with no data part the two ends."""

    command = "swim"
    answer: float | None
    """The level: exactly one of the grid's values, and an int where those are."""
    pass_: Cell | None
    """The first cell of the route that stands at the level. JSON calls it `pass`."""
    route: list[Cell] | None = field(repr=False)
    """A shortest list of cells at or below the level, with both ends."""

    @property
    def level(self) -> float | None:
        """The same as `answer`."""
        return self.answer


setattr(SwimResult, "pass", property(lambda result: result.pass_))


@dataclass(frozen=True, kw_only=True)
class PairsResult(Result):
    """What `swim` found for `pairs`."""

    command = "swim"
    answer: list[float | None]
    """A level for each pair, or None where there is no route."""

    @property
    def level(self) -> list[float | None]:
        """The same as `answer`."""
        return self.answer


@overload
def swim(
    grid: object,
    source: Point | None = None,
    target: Point | None = None,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    route: bool = True,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> SwimResult: ...
@overload
def swim(
    grid: object,
    *,
    pairs: Iterable[Any],
    neighbors: int = _core.FLOOD_NEIGHBORS,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> PairsResult: ...
def swim(
    grid: object,
    source: Point | None = None,
    target: Point | None = None,
    *,
    pairs: Iterable[Any] | None = None,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    route: bool = True,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> SwimResult | PairsResult:
    """Finds the lowest water level at which a route of side-by-side cells joins two cells.

    Args:
        grid: As for `fill`. Cells with no data are walls.
        source: One end; by default the top left cell. A point is `(row, column)`, or on a
            DataArray also "xy:X,Y" or "lonlat:LON,LAT".
        target: The other end; by default the bottom right cell.
        pairs: In place of two ends, many: each `(source, target)`, or the four numbers of two
            cells. One index over the grid answers them all.
        neighbors: 4 if cells touch by their sides only, 8 if by their corners too.
        route: If false, find the level alone, which is quicker.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.

    >>> swim([[0, 2], [1, 3]]).level
    3
    """
    heights = read_grid(grid, nodata, encoding)
    rows, columns = heights.shape
    neighbors = neighbors_of(neighbors)
    tile = Tile(heights.cells, heights.encoding)
    warn_of_undeclared_marker(_core.search_markers(tile.view))
    recorded = {"grid": _record(tile), "neighbors": neighbors}
    if pairs is not None:
        if source is not None or target is not None:
            raise ValueError("pairs cannot be used with source or target")
        if isinstance(pairs, str) or not isinstance(pairs, Iterable):
            refuse("pairs", "a list or an array of pairs of points", pairs)
        ends = [_ends(heights, pair, f"pairs, index {i}") for i, pair in enumerate(pairs)]
        began = time.perf_counter()
        levels = _core.swim_pairs(tile.view, ends, neighbors, threads_of(threads))
        stats = {"solve_seconds": time.perf_counter() - began, "cells": rows * columns}
        return PairsResult(answer=levels, input={**recorded, "pairs": ends}, stats=stats)

    first = (0, 0) if source is None else locate(heights, source, "source")
    last = (rows - 1, columns - 1) if target is None else locate(heights, target, "target")
    for cell, option in ((first, "source"), (last, "target")):
        if not tile.view.has_data(cell):
            tile.refuse_point(cell, option)
    began = time.perf_counter()
    level, pass_, cells = _core.swim(
        tile.view, first, last, neighbors, bool(route), threads_of(threads)
    )
    return SwimResult(
        answer=level,
        pass_=pass_,
        route=cells,
        input={**recorded, "from": first, "to": last},
        stats={"solve_seconds": time.perf_counter() - began, "cells": rows * columns},
    )


def _ends(grid: Grid, pair: Any, place: str) -> tuple[Cell, Cell]:
    count = len(pair) if hasattr(pair, "__len__") else 0
    if count not in (2, 4) or isinstance(pair, str):
        refuse(place, "two points, or the four numbers of two cells", pair)
    first, last = pair if count == 2 else (pair[:2], pair[2:])
    return locate(grid, first, place), locate(grid, last, place)


def _record(tile: Tile) -> object:
    """The stored cells of a small grid, and the outline of a large one."""
    if tile.cells.size > _MOST_CELLS_RECORDED:
        return {"shape": tile.cells.shape, "dtype": tile.block.dtype.name}
    cells = tile.cells.astype(object)
    cells[~tile.with_data()] = None
    return cells.tolist()
