"""`fill`, `flood` and `drain` on Dask arrays, for rasters beyond one machine.

Results are lazy, and equal those of the functions of the same names in `quintet` exactly. Only
summaries of the chunks' rims travel between workers. Each chunk is read at least twice, so
`persist` a grid that is costly to compute.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from quintet import _core
from quintet._arguments import neighbors_of
from quintet._colours import Colours
from quintet._drain_options import (
    Codes,
    DrainOptions,
    DrainResult,
    place_gauges,
    refuse_with_directions,
)
from quintet._earthworks import read_ground
from quintet._grid import Grid
from quintet._ground import ZUnit, check_z_unit, ground_sizes
from quintet._job import Job, Outlets
from quintet._places import Sources, is_nothing
from quintet._stages import Stages

try:
    from quintet._drain_graph import DrainGraph
    from quintet._graph import build, build_table
    from quintet._lazy_sources import read_lazy_sources
except ImportError as error:
    raise ImportError(
        "quintet.dask needs Dask 2025.1 or later; install quintet-solvers with its [dask] extra"
    ) from error

__all__ = ["drain", "fill", "flood"]


def fill(
    grid: object,
    *,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    depth: bool = False,
    sink: object = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
) -> Any:
    """Raises each hollow of a grid to the level at which it spills, as `quintet.fill` does.

    Args:
        grid: A Dask array with any chunks, a DataArray that holds one, or a raster's Path.
        neighbors: 8 or 4.
        outlets: "nodata", "outer-nodata" or "edge".
        depth: Give how far each cell rises.
        sink: More outlets: any source that `flood` takes.
        wall: `(shapes, height)`, or a list of those.
        cut: Lines to lower.
        z_unit: The unit of the heights.
        nodata: A value that means no data.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.

    Returns:
        A lazy Dask array, within a DataArray if the grid was.
    """
    check_z_unit(z_unit)
    heights = read_ground(grid, nodata, encoding, wall, cut, lazy=True)
    sinks = _read_sinks(heights, sink, neighbors_of(neighbors))
    job = Job.fill(heights, neighbors, outlets, depth, sinks)
    return heights.wrap(build(job, heights.cells, sinks.masks), depths=job.depths)


def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    levels: object = None,
    table: bool = False,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
) -> Any:
    """Gives each cell the level at which rising water first reaches it, as `quintet.flood` does.

    Args:
        grid: A Dask array with any chunks, a DataArray that holds one, or a raster's Path.
        source: As for `quintet.flood`. A mask may be lazy too.
        neighbors: 4 or 8.
        level: Give the depth at this level instead.
        levels: Give a table with a row for each of these levels instead.
        table: Give that table for `level`.
        wall: `(shapes, height)`, or a list of those.
        cut: Lines to lower.
        z_unit: The unit of the heights.
        nodata: A value that means no data.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.

    Returns:
        A lazy Dask array, within a DataArray if the grid was; or a delayed `Table`.
    """
    check_z_unit(z_unit)
    heights = read_ground(grid, nodata, encoding, wall, cut, lazy=True)
    sources = read_lazy_sources(heights, source, "source", neighbors_of(neighbors))
    job = Job.flood(heights, neighbors, sources, level)
    if levels is None and not table:
        return heights.wrap(build(job, heights.cells, sources.masks), depths=job.depths)
    stages = Stages.read(heights, job, sources, levels, z_unit)
    return build_table(replace(job, tabulates=True), heights, sources, stages)


def drain(
    grid: object,
    *,
    codes: Codes = "esri",
    outlets: Outlets = "nodata",
    directions: bool = False,
    accumulation: bool = False,
    weight: object = "cells",
    gauge: object = None,
    snap: float | str = 0,
    watershed: bool = False,
    sink: object = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
) -> DrainResult:
    """Finds each cell's way out of a grid, as `quintet.drain` does, which describes the options.

    Returns:
        A result whose `directions`, `accumulation` and `watershed` are lazy arrays, and whose
        `gauges` is a delayed `Table`. They share their work if they are computed together.
        Their chunks are the grid's, moved to multiples of 256.
    """
    if directions:
        refuse_with_directions(outlets, sink=sink, wall=wall, cut=cut)
    heights = read_ground(grid, nodata, encoding, wall, cut, lazy=True)
    options = DrainOptions.read(heights, codes, outlets, directions, weight, snap, lazy=True)
    points = place_gauges(heights, None, gauge)
    sinks = _read_sinks(heights, sink, _core.FILL_NEIGHBORS)
    graph = DrainGraph(heights, options, ground_sizes(heights, z_unit), sinks, points)
    products: dict[str, Any] = {"directions": (graph.directions(), np.uint8, _core.FLOW_NO_DATA)}
    if accumulation or options.weight != "cells":
        products["accumulation"] = (graph.accumulation(), *options.sum_form(heights))
    if watershed:
        products["watershed"] = (graph.watershed(), np.uint32, 0)
    gauges = graph.delayed("gauge-table", graph.gauges())
    arrays = {
        name: heights.wrap_product(graph.array(name, tasks, dtype), name, none)
        for name, (tasks, dtype, none) in products.items()
    }
    recorded = options.record(heights, points)
    return DrainResult(
        answer=arrays.pop("directions"), gauges=gauges, input=recorded, stats={}, **arrays
    )


def _read_sinks(grid: Grid, sink: object, neighbors: int) -> Sources:
    return Sources() if is_nothing(sink) else read_lazy_sources(grid, sink, "sink", neighbors)
