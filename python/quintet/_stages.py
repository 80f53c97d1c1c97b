"""A flood's table of levels, in memory and from Dask's chunks."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from quintet import _core
from quintet._arguments import refuse
from quintet._encoding import Array, Dtype, Encoding
from quintet._grid import Grid
from quintet._ground import ground_sizes
from quintet._job import Job, Output
from quintet._places import Sources
from quintet._table import Row
from quintet._tile import Cell, Tile


@dataclass(frozen=True)
class Stages:
    """What a table is made from. Dask can send it to its workers."""

    levels: str
    shape: Cell
    dtype: Dtype
    encoding: Encoding
    ground: _core.Ground
    from_points: bool

    @staticmethod
    def read(grid: Grid, job: Job, sources: Sources, levels: Any, z_unit: str | None) -> "Stages":
        if levels is not None and job.level is not None:
            raise ValueError("level cannot be used with levels")
        if levels is None and job.level is None:
            raise ValueError("table and outline need level or levels")
        text = job.level or _levels_text(levels)
        try:
            _core.check_levels(text)
        except ValueError as error:
            raise type(error)(f"levels: {error}") from None
        ground = ground_sizes(grid, z_unit)
        return Stages(text, grid.shape, grid.cells.dtype, grid.encoding, ground, sources.are_points)

    def begin(self) -> _core.Stages:
        sample = Tile(np.zeros((1, 1), self.dtype), self.encoding).view
        return _core.Stages(self.levels, self.shape, sample, self.ground)

    def of(
        self, origin: Cell, tile: Tile, output: Output, sea: Array | None, threads: int
    ) -> _core.Stages:
        """The table of one tile."""
        stages = self.begin()
        stages.add(origin, tile.view, output.levels, output.valid, sea, threads)
        return stages

    def rows(self, stages: _core.Stages) -> list[Row]:
        stages.warn(self.from_points)
        return stages.rows()


def _levels_text(levels: Any) -> str:
    if isinstance(levels, str):
        return levels
    values = np.asarray(levels).ravel()
    if values.dtype.kind not in "iuf" or not values.size:
        refuse("levels", "a list of numbers, or 'FIRST:LAST:STEP'", levels)
    return ",".join(map(str, values))
