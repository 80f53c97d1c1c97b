"""`flood` and `fill` on grids in memory."""

import functools
import operator
from typing import Any, overload

import numpy as np

from quintet import _core
from quintet._arguments import threads_of
from quintet._colours import Colours
from quintet._diagnostics import warn
from quintet._encoding import Array
from quintet._grid import Grid, read_grid
from quintet._job import Job, Outlets, Output
from quintet._labels import LabelledT
from quintet._places import read_sources, source_flags
from quintet._tile import Tile, runs_by_column, warn_of_undeclared_marker


@overload
def fill(  # type: ignore[overload-overlap]
    grid: LabelledT,
    *,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    depth: bool = False,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> LabelledT: ...
@overload
def fill(
    grid: object,
    *,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    depth: bool = False,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> Array: ...
def fill(
    grid: object,
    *,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    depth: bool = False,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> Any:
    """Raises each hollow of a grid to the level at which it spills.

    Args:
        grid: A NumPy array, masked or not, a DataArray, a list of rows, or a string in the
            command's notation. It is never changed.
        neighbors: 8 if cells touch by their corners too, 4 if by their sides only.
        outlets: Water leaves at the grid's edge and beside any cell with no data ("nodata"),
            beside only no data that touches the edge ("outer-nodata"), or nowhere else ("edge").
        depth: Give how far each cell rises, as floating point with NaN for no data.
        nodata: A value that means no data, besides NaN, None, masked cells and what the
            array's own attributes declare.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.
        threads: The most threads to use; by default, all cores.

    Returns:
        A new array of the same kind, shape and dtype. Cells with no data or no outlet are kept.

    >>> fill([[7, 9, 7], [9, 1, 8], [7, 9, 7]]).tolist()
    [[7, 9, 7], [9, 7, 8], [7, 9, 7]]
    """
    heights = read_grid(grid, nodata, encoding)
    return _solve(heights, Job.fill(heights, neighbors, outlets, depth), None, threads)


@overload
def flood(  # type: ignore[overload-overlap]
    grid: LabelledT,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> LabelledT: ...
@overload
def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> Array: ...
def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
) -> Any:
    """Gives each cell of a grid the level at which rising water first reaches it.

    Args:
        grid: As for `fill`.
        source: "edge", "nodata" (cells beside no data, as along a masked sea), a point as for
            `swim`, a mask of the grid's shape, or a list of any of these.
        neighbors: 4 if cells touch by their sides only, 8 if by their corners too.
        level: Give the depth at this level instead, as floating point with NaN for dry cells.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.

    Returns:
        A new array of the same kind, shape and dtype. Cells never reached are no data: they are
        masked in a masked array, and hold the nodata value, or else NaN.

    >>> flood([[1, 3, 2, 5]], source=(0, 0)).tolist()
    [[1, 3, 3, 5]]
    """
    heights = read_grid(grid, nodata, encoding)
    sources = read_sources(heights, source, lazy=False)
    masks = [source_flags(mask) for mask in sources.masks]
    flags = functools.reduce(operator.or_, masks) if masks else None
    return _solve(heights, Job.flood(heights, neighbors, sources, level), flags, threads)


def _solve(grid: Grid, job: Job, flags: Array | None, threads: int | None) -> Any:
    # Water does not care which way a grid is turned, so one stored by columns needs no copy.
    turned = runs_by_column(grid.cells)
    tile = Tile(grid.cells.T if turned else grid.cells, grid.encoding)
    for cell in job.cells:
        if not tile.view.has_data(cell[::-1] if turned else cell):
            tile.refuse_point(cell, "source")
    warn_of_undeclared_marker(_core.search_markers(tile.view))
    if flags is not None:
        flags = np.ascontiguousarray(flags.T if turned else flags)
    task = (job.transposed() if turned else job).task()
    output = Output(job, tile)
    with_data, reached = _core.solve(
        task, tile.view, flags, output.levels, output.valid, threads_of(threads)
    )
    if with_data == 0:
        raise ValueError(_core.NO_DATA_ANYWHERE)
    result = output.result(with_data, reached)
    if reached == 0:
        warn(job.nothing_reached)
    return grid.wrap(result.T if turned else result, depths=job.depths)
