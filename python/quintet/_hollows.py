"""`hollows` and `rain`: where water stands."""

import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import numpy as np

from quintet import _core
from quintet._arguments import choice_of, extent_text, neighbors_of, threads_of
from quintet._colours import Colours
from quintet._diagnostics import progress_shown
from quintet._drain_options import checked_extent
from quintet._earthworks import read_ground
from quintet._encoding import Dtype, Encoding, engine_type
from quintet._grid import Grid, checked_tile
from quintet._ground import ZUnit, ground_sizes
from quintet._job import Outlets
from quintet._maps import MapReasons, keeps_its_call, offer_map
from quintet._places import Sources, read_layer, read_sinks
from quintet._result import Result
from quintet._shapes import traced
from quintet._table import Table
from quintet._tile import Tile


@dataclass(frozen=True, kw_only=True, eq=False)
class HollowsResult(Result, MapReasons):
    """What `hollows` found."""

    command = "hollows"
    answer: int
    """How many hollows are listed."""
    table: Table = field(repr=False)
    """A row for each, with the command's columns and a polygon that is traced on first use."""
    labels: Any = field(repr=False)
    """The id of each cell's hollow, or 0, in an array like the grid."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__


@dataclass(frozen=True, kw_only=True, eq=False)
class RainResult(Result, MapReasons):
    """What `rain` found. Volumes are in cubic metres, or else in the grid's own units."""

    command = "rain"
    answer: Any = field(repr=False)
    """The depth of standing water, with NaN for dry cells, in an array like the grid."""
    fallen: float
    held: float
    lost: float

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def depth(self) -> Any:
        """The same as `answer`."""
        return self.answer

    def __array__(self, dtype: Dtype | None = None, copy: bool | None = None) -> Any:
        """NumPy takes the result for its depths."""
        return (np.array if copy else np.asarray)(self.answer, dtype)


@keeps_its_call
def hollows(
    grid: object,
    *,
    min_depth: float | str = 0,
    min_area: float | str = 0,
    min_volume: float | str = 0,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    sink: object = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> HollowsResult:
    """Lists the connected sets of cells that `fill` raises, with the largest volume first.

    Args:
        grid: As for `fill`. A DataArray is measured on the ground, and in any other grid a cell
            is 1 by 1.
        min_depth: List only hollows at least this deep: metres, or a string such as "20cm".
        min_area: The same for their area: square metres, or such as "2ha" or "10cells".
        min_volume: The same for their volume: cubic metres, or such as "2hm3".
        neighbors: As for `fill`.
        outlets: As for `fill`.
        sink: As for `fill`.
        wall: As for `fill`.
        cut: As for `fill`.
        z_unit: As for `flood`.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.
        progress: As for `fill`.

    >>> found = hollows([[9, 9, 9, 9], [9, 1, 2, 5], [9, 9, 9, 9]])
    >>> [(row["level"], row["volume"]) for row in found.table]
    [(5.0, 7.0)]
    >>> found.labels[1].tolist()
    [0, 1, 1, 0]
    """
    given = {"min_depth": min_depth, "min_area": min_area, "min_volume": min_volume}
    depth, area, volume = (extent_text(value, option) for option, value in given.items())
    heights = read_ground(grid, nodata, encoding, wall, cut)
    runoff, ground, sinks, rules = _read_runoff(heights, neighbors, outlets, sink, z_unit, threads)
    labels = np.empty(heights.shape, np.uint32)
    began = time.perf_counter()
    with progress_shown(progress):
        rows = runoff.hollows(heights.placement, depth, area, volume, labels, threads_of(threads))

    def render(renderer: _core.MapRenderer) -> bytes:
        return renderer.hollows(
            sinks.bound(), outlets, rules["neighbors"], ground, depth, area, volume
        )

    offer_map(heights, z_unit, [sinks], render)
    return HollowsResult(
        stats={"solve_seconds": time.perf_counter() - began, "cells": labels.size},
        answer=len(rows),
        table=Table(rows, heights.crs, traced(labels, len(rows), heights)),
        labels=heights.wrap_product(labels, "hollow", 0),
        input=rules | given,
    )


@keeps_its_call
def rain(
    grid: object,
    rain: object,
    *,
    rain_unit: Literal["m", "cm", "mm", "in"] | None = None,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    sink: object = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> RainResult:
    """Lets rain run downhill and fill the hollows, which spill into their neighbours and merge.

    Args:
        grid: As for `hollows`.
        rain: Its depth in metres, a string such as "30mm", or a grid with a depth for each cell.
        rain_unit: The unit of such a grid. By default it is the one in a DataArray's `units`, or
            else metres.
        neighbors: As for `fill`.
        outlets: As for `fill`.
        sink: As for `fill`.
        wall: As for `fill`.
        cut: As for `fill`.
        z_unit: As for `flood`.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.
        progress: As for `fill`.

    >>> after = rain([[9, 9, 9], [9, 1, 5], [9, 9, 9]], rain=2)
    >>> after
    RainResult(fallen=18.0, held=2.0, lost=16.0)
    >>> after.depth[1].tolist()
    [nan, 2.0, nan]
    """
    heights = read_ground(grid, nodata, encoding, wall, cut)
    runoff, _, sinks, rules = _read_runoff(heights, neighbors, outlets, sink, z_unit, threads)
    depth = np.empty(heights.shape, _core.depth_type(engine_type(heights.cells.dtype).name))
    if np.isscalar(rain):
        if rain_unit is not None:
            raise ValueError(
                "rain_unit is for a grid; give one depth with its unit, such as '30mm'"
            )
        rules["rain"] = rain
        pour = partial(runoff.rain_evenly, checked_extent(rain, "rain", _core.check_depth))
    else:
        layer = read_layer(heights, rain, "rain")
        declared = layer.labels.height_unit if layer.labels else ""
        unit = choice_of(rain_unit, _core.RAIN_UNITS, "rain_unit") if rain_unit else declared
        rules |= {"rain": layer.record(), "rain_unit": unit}
        pour = partial(runoff.rain_as_mapped, Tile(layer.cells, layer.encoding).view, unit)
    began = time.perf_counter()
    with progress_shown(progress):
        fallen, held, lost = pour(depth, threads_of(threads))
    stats = {"solve_seconds": time.perf_counter() - began, "cells": depth.size}
    water = Tile(depth, Encoding()).view
    offer_map(
        heights, z_unit, [sinks], lambda map_: map_.rain(sinks.bound(), water, fallen, held, lost)
    )
    if isinstance(heights.cells, np.ma.MaskedArray):
        depth = np.ma.MaskedArray(depth, np.isnan(depth))
    answer = heights.wrap(depth, depths=True)
    return RainResult(answer=answer, fallen=fallen, held=held, lost=lost, input=rules, stats=stats)


def _read_runoff(
    heights: Grid,
    neighbors: int,
    outlets: str,
    sink: object,
    z_unit: str | None,
    threads: int | None,
) -> tuple[_core.Runoff, _core.Ground, Sources, dict[str, Any]]:
    """The grid and its rules for the engine, two of their parts, and a result's `input`."""
    neighbors, outlets = neighbors_of(neighbors), choice_of(outlets, _core.OUTLETS, "outlets")
    ground, tile = ground_sizes(heights, z_unit), checked_tile(heights, threads)
    sinks = read_sinks(heights, sink, neighbors)
    record = {"grid": heights.record(), "neighbors": neighbors, "outlets": outlets}
    return _core.Runoff(tile.view, ground, outlets, neighbors, sinks.bound()), ground, sinks, record
