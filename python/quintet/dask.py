"""`fill` and `flood` on Dask arrays, for rasters beyond one machine.

Results are lazy, keep the grid's chunks, and equal those of `quintet.fill` and `quintet.flood`
exactly. Only summaries of the chunks' rims travel between workers. Each chunk is read twice, or
three times for "outer-nodata", so `persist` a grid that is costly to compute.
"""

from typing import Any

from quintet import _core
from quintet._colours import Colours
from quintet._grid import read_grid
from quintet._job import Job, Outlets
from quintet._places import read_sources, source_flags

try:
    from quintet._graph import build
except ImportError as error:
    raise ImportError(
        "quintet.dask needs Dask 2025.1 or later; install quintet-solvers with its [dask] extra"
    ) from error

__all__ = ["fill", "flood"]


def fill(
    grid: object,
    *,
    neighbors: int = _core.FILL_NEIGHBORS,
    outlets: Outlets = "nodata",
    depth: bool = False,
    nodata: float | None = None,
    encoding: Colours | None = None,
) -> Any:
    """Raises each hollow of a grid to the level at which it spills, as `quintet.fill` does.

    Args:
        grid: A Dask array with any chunks, or a DataArray that holds one.
        neighbors: 8 or 4.
        outlets: "nodata", "outer-nodata" or "edge".
        depth: Give how far each cell rises.
        nodata: A value that means no data.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.

    Returns:
        A lazy Dask array, within a DataArray if the grid was.
    """
    heights = read_grid(grid, nodata, encoding, lazy=True)
    job = Job.fill(heights, neighbors, outlets, depth)
    return heights.wrap(build(job, heights.cells, []), depths=job.depths)


def flood(
    grid: object,
    source: object,
    *,
    neighbors: int = _core.FLOOD_NEIGHBORS,
    level: float | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
) -> Any:
    """Gives each cell the level at which rising water first reaches it, as `quintet.flood` does.

    Args:
        grid: A Dask array with any chunks, or a DataArray that holds one.
        source: "edge", "nodata", a point, a mask, or a list of them. A mask may be lazy too.
        neighbors: 4 or 8.
        level: Give the depth at this level instead.
        nodata: A value that means no data.
        encoding: "terrain-rgb" or "terrarium", if the grid is an image whose colours are heights.

    Returns:
        A lazy Dask array, within a DataArray if the grid was.
    """
    heights = read_grid(grid, nodata, encoding, lazy=True)
    sources = read_sources(heights, source, lazy=True)
    job = Job.flood(heights, neighbors, sources, level)
    masks = [source_flags(mask) for mask in sources.masks]
    return heights.wrap(build(job, heights.cells, masks), depths=job.depths)
