"""`swim`: the lowest water level that joins two cells."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, overload

from quintet import _core
from quintet._arguments import neighbors_of, refuse, threads_of
from quintet._colours import Colours
from quintet._diagnostics import progress_shown
from quintet._earthworks import read_ground
from quintet._grid import Grid
from quintet._ground import ZUnit, check_z_unit
from quintet._maps import MapReasons, keeps_its_call, offer_map
from quintet._places import Sources, locate, read_sources
from quintet._result import Result
from quintet._tile import Cell, Tile

_MOST_CELLS_RECORDED = 10_000


@dataclass(frozen=True, kw_only=True)
class SwimResult(Result, MapReasons):
    """What `swim` found. All is None if cells with no data part the two ends."""

    command = "swim"
    answer: float | None
    """The level: exactly one of the grid's values, and an int where those are."""
    pass_: Cell | None
    """The first cell of the route that stands at the level. JSON calls it `pass`."""
    route: list[Cell] | None = field(repr=False)
    """A shortest list of cells at or below the level, with both ends."""
    spill: Cell | None = field(default=None, repr=False)
    """The route's next cell after its last one in the start's lake."""
    _frame: Grid | None = field(default=None, repr=False, compare=False)

    @property
    def route_xy(self) -> list[tuple[float, float]] | None:
        """The centres of the route's cells in the grid's own coordinates, if it has any."""
        labels = self._frame and self._frame.labels
        if not self.route or not labels or not labels.on_map.is_on_map:
            return None
        centres = [(column + 0.5, row + 0.5) for row, column in self.route]
        return _core.onto_map((centres, [], []), labels.on_map)[0]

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
    source: object = None,
    target: object = None,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    route: bool = True,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> SwimResult: ...
@overload
def swim(
    grid: object,
    *,
    pairs: Iterable[Any],
    neighbors: int = _core.FLOOD_NEIGHBORS,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> PairsResult: ...
@keeps_its_call
def swim(
    grid: object,
    source: object = None,
    target: object = None,
    *,
    pairs: Iterable[Any] | None = None,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    route: bool = True,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> SwimResult | PairsResult:
    """Finds the lowest water level at which a route of side-by-side cells joins two cells.

    Args:
        grid: As for `fill`. Cells with no data are walls.
        source: One end; by default the top left cell. A point is `(row, column)`, or on a
            DataArray also "xy:X,Y" or "lonlat:LON,LAT". It may be any source that `flood` takes.
        target: The other end; by default the bottom right cell.
        pairs: In place of two ends, many: each `(source, target)`, or the four numbers of two
            cells. One index over the grid answers them all.
        neighbors: 4 if cells touch by their sides only, 8 if by their corners too.
        route: If false, find the level alone, which is quicker.
        wall: As for `fill`.
        cut: As for `fill`.
        z_unit: As for `flood`. It does not change this result.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.
        progress: As for `fill`.

    >>> swim([[0, 2], [1, 3]]).level
    3
    """
    check_z_unit(z_unit)
    heights = read_ground(grid, nodata, encoding, wall, cut)
    rows, columns = heights.shape
    neighbors = neighbors_of(neighbors)
    tile = Tile(heights.cells, heights.encoding)
    tile.look_for_undeclared_marker(threads)
    recorded = {"grid": _record(tile), "neighbors": neighbors}
    if pairs is not None:
        if source is not None or target is not None:
            raise ValueError("pairs cannot be used with source or target")
        if isinstance(pairs, str) or not isinstance(pairs, Iterable):
            refuse("pairs", "a list or an array of pairs of points", pairs)
        ends = [_ends(heights, pair, f"pairs, index {i}") for i, pair in enumerate(pairs)]
        began = time.perf_counter()
        with progress_shown(progress):
            levels = _core.swim_pairs(tile.view, ends, neighbors, threads_of(threads))
        stats = {"solve_seconds": time.perf_counter() - began, "cells": rows * columns}
        return PairsResult(answer=levels, input={**recorded, "pairs": ends}, stats=stats)

    first, last = (
        read_sources(heights, corner if end is None else end, option, neighbors)
        for end, corner, option in (
            (source, (0, 0), "source"),
            (target, (rows - 1, columns - 1), "target"),
        )
    )
    began = time.perf_counter()
    with progress_shown(progress):
        level, pass_, spill, cells = _cross(tile, first, last, neighbors, bool(route), threads)
    for end, option in ((first, "source"), (last, "target")):
        # An end that has any cell with data is joined to itself.
        if (
            level is None
            and not end.cells
            and _cross(tile, end, end, neighbors, False, threads)[0] is None
        ):
            raise ValueError(_core.nothing_flooded(option))
    offer_map(heights, z_unit, [first, last], partial(_render, tile, first, last, neighbors))
    return SwimResult(
        answer=level,
        pass_=pass_,
        route=cells,
        spill=spill,
        input={**recorded, "from": _end_record(first, source), "to": _end_record(last, target)},
        stats={"solve_seconds": time.perf_counter() - began, "cells": rows * columns},
        _frame=heights.frame() if heights.labels else None,
    )


def _cross(
    tile: Tile, first: Sources, last: Sources, neighbors: int, route: bool, threads: int | None
) -> tuple[float | None, Cell | None, Cell | None, list[Cell] | None]:
    points = _is_point(first) and _is_point(last)
    return _core.swim(
        tile.view, first.bound(), last.bound(), points, neighbors, route, threads_of(threads)
    )


def _render(
    tile: Tile, first: Sources, last: Sources, neighbors: int, renderer: _core.MapRenderer
) -> bytes:
    _, pass_, spill, route = _cross(tile, first, last, neighbors, True, None)
    if route:
        ends = route[0], route[-1]
    else:
        ends = _cell_with_data(tile, first, neighbors), _cell_with_data(tile, last, neighbors)
    return renderer.swim(first.bound(), last.bound(), neighbors, ends, route or [], pass_, spill)


def _cell_with_data(tile: Tile, end: Sources, neighbors: int) -> Cell:
    """Any cell of the end. Its route to itself is one."""
    return (end.cells or _cross(tile, end, end, neighbors, True, None)[3] or [(0, 0)])[0]


def _is_point(end: Sources) -> bool:
    return end.are_points and len(end.cells) == 1


def _end_record(end: Sources, given: object) -> object:
    if _is_point(end):
        return end.cells[0]
    return given if isinstance(given, str) else {"cells": end.cells, "masks": len(end.masks)}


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
