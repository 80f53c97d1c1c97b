"""A flood or a fill, as it is run on an array in memory and on each chunk of a Dask array."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import choice_of, neighbors_of, refuse
from quintet._encoding import Array, Dtype, Encoding, engine_type
from quintet._grid import Grid
from quintet._places import Sources
from quintet._tile import Cell, Tile

Outlets: TypeAlias = Literal["nodata", "outer-nodata", "edge"]


@dataclass(frozen=True)
class Job:
    shape: tuple[int, int]
    encoding: Encoding
    neighbors: int
    outlets: str | None = None
    """A flood has none."""
    cells: tuple[Cell, ...] = ()
    """With `edge` and `nodata`, these are a flood's sources or a fill's sinks."""
    edge: bool = False
    nodata: bool = False
    depths: bool = False
    tabulates: bool = False
    may_be_empty: bool = False
    """Whether a grid with no data anywhere is no fault."""
    level: str | None = None
    """A flood's level as it was written, which may take more digits than a float has."""

    @staticmethod
    def fill(grid: Grid, neighbors: int, outlets: str, depth: bool, sinks: Sources) -> "Job":
        name = choice_of(outlets, _core.OUTLETS, "outlets")
        return replace(Job.flood(grid, neighbors, sinks, None), outlets=name, depths=bool(depth))

    @staticmethod
    def flood(grid: Grid, neighbors: int, sources: Sources, level: float | None) -> "Job":
        written = None if level is None else str(np.asarray(level)[()])
        if written is not None and not _core.is_level(written):
            refuse("level", "a number", level)
        return Job(
            grid.shape,
            grid.encoding,
            neighbors_of(neighbors),
            cells=tuple(sources.cells),
            edge=sources.edge,
            nodata=sources.nodata,
            depths=level is not None,
            level=written,
        )

    def transposed(self) -> "Job":
        cells = tuple((column, row) for row, column in self.cells)
        return replace(self, shape=self.shape[::-1], cells=cells)

    def task(self) -> _core.Task:
        places = _core.Sources(self.cells, self.edge, self.nodata, None)
        return _core.Task(self.shape, self.neighbors, self.outlets, places)

    @property
    def floods_from_nodata(self) -> bool:
        return self.nodata and not self.outlets

    @property
    def option(self) -> str:
        return "sink" if self.outlets else "source"

    @property
    def nothing_reached(self) -> str:
        return _core.NOTHING_DRAINS if self.outlets else _core.nothing_flooded("source")

    def result_type(self, dtype: Dtype) -> Dtype:
        return np.dtype(_core.depth_type(engine_type(dtype).name)) if self.depths else dtype


class Output:
    """Where the engine writes the levels of one tile, and what becomes of them."""

    def __init__(self, job: Job, tile: Tile) -> None:
        self._job, self._tile = job, tile
        self._masked = isinstance(tile.block, np.ma.MaskedArray)
        self.levels = np.empty(tile.cells.shape, tile.cells.dtype)
        needs_mask = self._masked or job.depths or job.tabulates
        self.valid = np.empty(tile.cells.shape, np.uint8) if needs_mask else None

    def _levels_as_given(self) -> Array:
        """Where `_Unsigned` changed the sign of the cells, the cast wraps them back."""
        return self.levels.astype(self._tile.block.dtype, copy=False)

    def result(self, with_data: int, reached: int) -> Array:
        job, block = self._job, self._tile.block
        if self.valid is None:
            if reached < with_data and block.dtype.kind != "f" and self._tile.nodata is None:
                # This grid has no gaps, so the water missed every cell, which it cannot show.
                raise ValueError(job.nothing_reached)
            return self._levels_as_given()
        if job.depths:
            depths = np.empty(block.shape, job.result_type(block.dtype))
            _core.depths(self._tile.view, self.levels, self.valid, job.level, depths)
            return np.ma.MaskedArray(depths, np.isnan(depths)) if self._masked else depths
        result = np.ma.MaskedArray(self._levels_as_given(), self.valid == 0)
        # Reading `fill_value` would set it on the caller's array, so it is read from a view.
        fill_value = np.ma.MaskedArray(block).fill_value
        if fill_value != np.ma.default_fill_value(block):
            result.fill_value = fill_value
        return result
