"""`flood` and `fill` on grids in memory."""

from dataclasses import replace
from functools import partial
from typing import Any, overload

import numpy as np

from quintet import _core
from quintet._arguments import neighbors_of, threads_of
from quintet._colours import Colours
from quintet._diagnostics import progress_shown, warn
from quintet._earthworks import read_ground
from quintet._encoding import Array
from quintet._grid import Grid
from quintet._ground import ZUnit, check_z_unit
from quintet._job import Job, Outlets, Output
from quintet._labels import LabelledT
from quintet._maps import offer_map
from quintet._places import Sources, read_sinks, read_sources, union
from quintet._shapes import nested_outlines
from quintet._stages import Stages
from quintet._table import Table
from quintet._tile import Tile, runs_by_column


@overload
def fill(  # type: ignore[overload-overlap]
    grid: LabelledT,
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
    threads: int | None = None,
    progress: bool = False,
) -> LabelledT: ...
@overload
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
    threads: int | None = None,
    progress: bool = False,
) -> Array: ...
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
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """Raises each hollow of a grid to the level at which it spills.

    Args:
        grid: A NumPy array, masked or not, a DataArray, a list of rows, a string in the
            command's notation, or the Path of a raster. It is never changed.
        neighbors: 8 if cells touch by their corners too, 4 if by their sides only.
        outlets: Water leaves at the grid's edge and beside any cell with no data ("nodata"),
            beside only no data that touches the edge ("outer-nodata"), or nowhere else ("edge").
        depth: Give how far each cell rises, as floating point with NaN for no data.
        sink: More outlets, such as a sinkhole: any source that `flood` takes.
        wall: `(shapes, height)`, or a list of those. The ground under the shapes is raised to the
            height, which is a number or a field's name. Shapes are GeoJSON, or any object with
            `__geo_interface__`, in the grid's coordinates unless they have a `crs`.
        cut: Lines, each lowered to a straight slope between the ground at its ends: culverts.
        z_unit: As for `flood`. It does not change this result.
        nodata: A value that means no data, besides NaN, None, masked cells and what the
            array's own attributes declare.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.
        threads: The most threads to use; by default, all cores.
        progress: Draw a progress bar with tqdm.

    Returns:
        A new array of the same kind, shape and dtype. Cells with no data or no outlet are kept.

    >>> fill([[7, 9, 7], [9, 1, 8], [7, 9, 7]]).tolist()
    [[7, 9, 7], [9, 7, 8], [7, 9, 7]]
    """
    check_z_unit(z_unit)
    heights = read_ground(grid, nodata, encoding, wall, cut)
    sinks = read_sinks(heights, sink, neighbors_of(neighbors))
    job = Job.fill(heights, neighbors, outlets, depth, sinks)
    offer_map(
        heights, z_unit, [sinks], lambda map_: map_.fill(sinks.bound(), outlets, job.neighbors)
    )
    with progress_shown(progress):
        return _surface(heights, job, sinks, threads)


@overload
def flood(  # type: ignore[overload-overlap]
    grid: LabelledT,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> LabelledT: ...
@overload
def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Array: ...
@overload
def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    levels: object = None,
    table: bool = False,
    outline: bool = False,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Table: ...
def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    levels: object = None,
    table: bool = False,
    outline: bool = False,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """Gives each cell of a grid the level at which rising water first reaches it.

    Args:
        grid: As for `fill`.
        source: "edge", "nodata" (cells beside no data, as along a masked sea), "nodata:POINT"
            (those beside one stretch of it), a point as for `swim`, a mask of the grid's shape,
            shapes, or a list of any of these.
        neighbors: 4 if cells touch by their sides only, 8 if by their corners too.
        level: Give the depth at this level instead, as floating point with NaN for dry cells.
        levels: Give a table with a row for each of these numbers, or for "FIRST:LAST:STEP".
        table: Give that table for `level`.
        outline: Give the table, with each level's wet area as its row's shape.
        wall: As for `fill`.
        cut: As for `fill`.
        z_unit: The unit of the heights, for volumes: "m", "ft" or "us-ft". By default it is the
            one in a DataArray's `units`, or else metres.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.
        progress: As for `fill`.

    Returns:
        A new array of the same kind, shape and dtype. Cells never reached are no data: they are
        masked in a masked array, and hold the nodata value, or else NaN. Or a `Table` with
        `level`, `cells`, `area`, `volume`, `max_depth`, `land_area` and `land_volume`.

    >>> flood([[1, 3, 2, 5]], source=(0, 0)).tolist()
    [[1, 3, 3, 5]]
    """
    check_z_unit(z_unit)
    heights = read_ground(grid, nodata, encoding, wall, cut)
    sources = read_sources(heights, source, "source", neighbors_of(neighbors))
    job = Job.flood(heights, neighbors, sources, level)
    with progress_shown(progress):
        if levels is None and not table and not outline:
            offer_map(heights, z_unit, [sources], partial(_render_flood, job, sources, None))
            return _surface(heights, job, sources, threads)
        stages = Stages.read(heights, job, sources, levels, z_unit)
        rows, sums = _table(heights, job, sources, stages, outline, threads)
        offer_map(heights, z_unit, [sources], partial(_render_flood, job, sources, sums))
        return rows


def _render_flood(
    job: Job, sources: Sources, sums: _core.Stages | None, renderer: _core.MapRenderer
) -> bytes:
    return renderer.flood(sources.bound(), job.neighbors, job.level, sums, bool(sources.sea))


def _surface(grid: Grid, job: Job, places: Sources, threads: int | None) -> Any:
    # Water does not care which way a grid is turned, so one stored by columns needs no copy.
    # The warnings about a flood from no data name cells, so that one is not turned.
    turned = runs_by_column(grid.cells) and not job.floods_from_nodata
    tile = Tile(grid.cells.T if turned else grid.cells, grid.encoding)
    flags = union(places.masks)
    if turned and flags is not None:
        flags = np.ascontiguousarray(flags.T)
    output, with_data, reached = _solve(job.transposed() if turned else job, tile, flags, threads)
    result = output.result(with_data, reached)
    if reached == 0:
        warn(job.nothing_reached)
    return grid.wrap(result.T if turned else result, depths=job.depths)


def _table(
    grid: Grid, job: Job, sources: Sources, stages: Stages, outline: bool, threads: int | None
) -> tuple[Table, _core.Stages]:
    tile = Tile(grid.cells, grid.encoding)
    output, _, reached = _solve(replace(job, tabulates=True), tile, union(sources.masks), threads)
    if reached == 0:
        warn(job.nothing_reached)
    sums = stages.of((0, 0), tile, output, union(sources.sea), threads_of(threads))
    rows = stages.rows(sums)
    if not outline:
        return Table(rows, grid.crs), sums
    numbers = np.empty(grid.shape, np.uint32)
    sums.number_cells(tile.view, output.levels, output.valid, numbers)
    return Table(rows, grid.crs, nested_outlines(numbers, len(rows), grid)), sums


def _solve(
    job: Job, tile: Tile, flags: Array | None, threads: int | None
) -> tuple[Output, int, int]:
    """The levels, with how many cells have data and how many of those were reached."""
    tile.look_for_undeclared_marker(threads)
    output = Output(job, tile)
    with_data, reached = _core.solve(
        job.task(), tile.view, flags, output.levels, output.valid, threads_of(threads)
    )
    if with_data == 0:
        raise ValueError(_core.NO_DATA_ANYWHERE)
    if job.floods_from_nodata:
        _core.survey_seas(tile.view, [], job.neighbors, "source", None)
    return output, with_data, reached
