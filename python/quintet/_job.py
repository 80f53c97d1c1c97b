"""A flood or a fill, as it is run on an array in memory and on each chunk of a Dask array."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import neighbors_of, refuse
from quintet._encoding import Array, Dtype, Encoding, engine_type
from quintet._grid import Grid
from quintet._places import Cell, Sources
from quintet._tile import Tile

Outlets: TypeAlias = Literal["nodata", "outer-nodata", "edge"]


@dataclass(frozen=True)
class Job:
    shape: tuple[int, int]
    encoding: Encoding
    neighbors: int
    outlets: str | None = None
    """Nothing for a flood."""
    cells: tuple[Cell, ...] = ()
    edge: bool = False
    nodata: bool = False
    depths: bool = False
    surface: str | None = None
    """A flood's level on the scale of the stored cells, in more digits than a float has."""

    @staticmethod
    def fill(grid: Grid, neighbors: int, outlets: str, depth: bool) -> "Job":
        name = str(outlets).replace("_", "-")
        if name not in ("nodata", "outer-nodata", "edge"):
            refuse("outlets", "'nodata', 'outer-nodata' or 'edge'", outlets)
        return Job(grid.shape, grid.encoding, neighbors_of(neighbors), name, depths=bool(depth))

    @staticmethod
    def flood(grid: Grid, neighbors: int, sources: Sources, level: float | None) -> "Job":
        surface = None
        if level is not None:
            name, encoding = engine_type(grid.cells.dtype).name, grid.encoding
            written = str(np.asarray(level)[()])
            surface = _core.stored_level(written, name, encoding.scale, encoding.offset)
            if surface is None:
                refuse("level", "a number", level)
        return Job(
            grid.shape,
            grid.encoding,
            neighbors_of(neighbors),
            cells=tuple(sources.cells),
            edge=sources.edge,
            nodata=sources.nodata,
            depths=level is not None,
            surface=surface,
        )

    def transposed(self) -> "Job":
        cells = tuple((column, row) for row, column in self.cells)
        return replace(self, shape=self.shape[::-1], cells=cells)

    def task(self) -> _core.Task:
        if self.outlets:
            return _core.Task.fill(self.shape, self.neighbors, self.outlets)
        return _core.Task.flood(self.shape, self.neighbors, self.cells, self.edge, self.nodata)

    @property
    def nothing_reached(self) -> str:
        if self.outlets:
            return "no cell reaches an outlet, so none is raised"
        return "source names no cell that has data, so water reaches nothing"

    def result_type(self, dtype: Dtype) -> Dtype:
        """Depths take the narrowest floating-point type that holds the heights."""
        return np.promote_types(engine_type(dtype), np.float32) if self.depths else dtype


class Output:
    """Where the engine writes the levels of one tile, and what becomes of them."""

    def __init__(self, job: Job, tile: Tile) -> None:
        self._job, self._tile = job, tile
        self._masked = isinstance(tile.block, np.ma.MaskedArray)
        self.levels = np.empty(tile.cells.shape, tile.cells.dtype)
        self.valid = np.empty(tile.cells.shape, np.uint8) if self._masked or job.depths else None

    def result(self, with_data: int, reached: int) -> Array:
        job, block = self._job, self._tile.block
        if self.valid is None:
            if reached < with_data and block.dtype.kind != "f" and not job.encoding.markers:
                # Such a grid is all of a piece, so nothing was reached; and it cannot show that.
                raise ValueError(job.nothing_reached)
            return self.levels.astype(block.dtype, copy=False)
        if job.depths:
            depths = self._depths(self.valid)
            return np.ma.MaskedArray(depths, np.isnan(depths)) if self._masked else depths
        result = np.ma.MaskedArray(self.levels.astype(block.dtype, copy=False), self.valid == 0)
        # Reading `fill_value` would set it on the caller's array, so it is read from a view.
        fill_value = np.ma.MaskedArray(block).fill_value
        if fill_value != np.ma.default_fill_value(block):
            result.fill_value = fill_value
        return result

    def _depths(self, valid: Array) -> Array:
        job, heights = self._job, self._tile.cells
        scale = job.encoding.scale
        depths = np.empty(heights.shape, job.result_type(heights.dtype))
        # A float64 would round 64-bit integers.
        wide: Any = np.longdouble if heights.dtype.name.endswith("int64") else np.float64
        step = max(2**15 // heights.shape[1], 1)
        for rows in (slice(top, top + step) for top in range(0, len(heights), step)):
            ground, level = heights[rows].astype(wide), self.levels[rows].astype(wide)
            surface = level if job.surface is None else wide(job.surface)
            wet = (valid[rows] != 0) & (level <= surface if scale > 0 else level >= surface)
            with np.errstate(over="ignore", invalid="ignore"):
                rise = np.where(surface == ground, 0, (surface - ground) * scale)
                depths[rows] = np.where(wet, rise, np.nan)
        return depths
