"""What `drain` takes and gives, in memory and on Dask's chunks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import choice_of, extent_text, refuse, text_of
from quintet._encoding import Dtype
from quintet._grid import Grid
from quintet._maps import MapReasons
from quintet._places import is_pair, read_layer
from quintet._result import Result
from quintet._shapes import is_shapes, on_map, read_shapes
from quintet._table import Table
from quintet._tile import Cell

Codes: TypeAlias = Literal["esri", "taudem", "whitebox"]
GaugePlace: TypeAlias = _core.Point | tuple[float, float]
"""A point as the caller gave it, or the x and y of a shape on the grid."""


@dataclass(frozen=True, kw_only=True, eq=False)
class DrainResult(Result, MapReasons):
    """What `drain` found. Arrays are like the grid, and what was not asked for is None."""

    command = "drain"
    answer: Any
    """The flow directions, as uint8: 0 where water leaves or ends, and 255 for no data."""
    gauges: Any
    """A `Table` with each gauge's `cell`, and the `cells` and `area` that drain through it."""
    accumulation: Any = field(default=None, repr=False)
    """Counts, with 0 for no data; or float64 sums, with NaN."""
    streams: Any = field(default=None, repr=False)
    """Each stream cell's Strahler order, 255 for no data, and else 0."""
    links: Table | None = field(default=None, repr=False)
    """The streams as lines, with `id`, `downstream`, `order`, `length` and `area`."""
    hand: Any = field(default=None, repr=False)
    """Each cell's height above the first stream cell on its way, or NaN."""
    watershed: Any = field(default=None, repr=False)
    """The number of the first gauge on each cell's way, or else of its outlet; 0 for none."""
    basins: Table | None = field(default=None, repr=False)
    """The watersheds as polygons, with `id`, `cells` and `area`."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def directions(self) -> Any:
        """The same as `answer`."""
        return self.answer

    def __array__(self, dtype: Dtype | None = None, copy: bool | None = None) -> Any:
        """NumPy takes the result for its directions."""
        return (np.array if copy else np.asarray)(self.answer, dtype)


@dataclass(frozen=True)
class DrainOptions:
    """The options that both forms of `drain` have, once they are checked."""

    codes: str
    outlets: str
    directions: bool
    weight: str | Grid
    snap: str

    @staticmethod
    def read(
        grid: Grid, codes: str, outlets: str, directions: bool, weight: Any, snap: Any, lazy: bool
    ) -> "DrainOptions":
        if not directions:
            _core.warn_if_south_up(grid.placement)
        return DrainOptions(
            choice_of(codes, _core.FLOW_CODES, "codes"),
            choice_of(outlets, _core.OUTLETS, "outlets"),
            bool(directions),
            choice_of(weight, ("cells", "area"), "weight")
            if isinstance(weight, str)
            else read_layer(grid, weight, "weight", lazy=lazy),
            checked_extent(snap, "snap", _core.check_length),
        )

    def sum_form(self, grid: Grid) -> tuple[Dtype, float]:
        """The dtype of the accumulation, and its value for no data."""
        if not isinstance(self.weight, str) or self.weight == "area":
            return np.dtype(np.float64), np.nan
        return np.dtype(_core.count_type(grid.shape)), 0

    def record(self, grid: Grid, gauges: list[Cell]) -> dict[str, Any]:
        weight = self.weight if isinstance(self.weight, str) else self.weight.record()
        return {**vars(self), "grid": grid.record(), "weight": weight, "gauge": gauges}


def checked_extent(value: object, option: str, check: Callable[[str], None]) -> str:
    text = extent_text(value, option)
    try:
        check(text)
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None
    return text


def refuse_with_directions(outlets: str, **options: object) -> None:
    """Refuses the options that need heights. Each of `options` is None if it was not given."""
    given = [name for name, value in options.items() if value is not None]
    if outlets != "nodata":
        given.append("outlets")
    if given:
        raise ValueError(f"{given[0]} cannot be used with directions")


def _gauge_places(grid: Grid, given: Any) -> Iterator[GaugePlace]:
    """Each point of one gauge, of shapes, or of a list of either."""
    if is_shapes(given):
        for points, lines, polygons in read_shapes(grid, given, "gauge", may_miss=True).parts:
            if lines or polygons:
                raise ValueError("gauge: a shape is a line or a polygon, and gauges must be points")
            yield from points
    elif isinstance(given, str) or is_pair(given):
        try:
            yield _core.read_point(text_of(given))
        except ValueError as error:
            raise ValueError(f"gauge: {error}") from None
    elif isinstance(given, list | tuple | np.ndarray):
        for item in given:
            yield from _gauge_places(grid, item)
    elif given is not None:
        refuse("gauge", "a point, shapes, or a list of them", given)


def place_gauges(grid: Grid, cells: _core.Grid | None, given: object) -> list[Cell]:
    """The cell under each gauge. Without `cells`, a gauge on no data is not noticed."""
    return [
        _core.place_gauge(grid.placement, cells, place, f"gauge {number}")
        for number, place in enumerate(_gauge_places(grid, given), start=1)
    ]


def gauge_table(grid: Grid, gauges: list[tuple[Cell, int, float]]) -> Table:
    rows = [{"cell": cell, "cells": cells, "area": area} for cell, cells, area in gauges]
    points = [on_map(grid, "Point", (column + 0.5, row + 0.5)) for (row, column), _, _ in gauges]
    return Table(rows, grid.crs, points)
