"""What a Dask worker runs: the engine's summarize, join, spread and finish."""

from typing import NamedTuple

import numpy as np

from quintet import _core
from quintet._encoding import Array
from quintet._job import Job, Output
from quintet._places import Cell
from quintet._tile import NO_DATA_AT_ALL, Tile, no_data_message


class Summary(NamedTuple):
    packed: bytes
    has_data: bool


class Chunk:
    """One chunk of the grid, with its part of the source masks."""

    def __init__(self, job: Job, origin: Cell, block: Array, masks: list[Array]) -> None:
        self.job, self.origin = job, origin
        self.tile = Tile(block, job.encoding)
        self.flags: Array | None = None
        if masks:
            self.flags = np.zeros(block.shape, bool)
            for mask in masks:
                self.flags |= mask

    def require_sources_on_data(self) -> None:
        rows, columns = self.tile.cells.shape
        for cell in self.job.cells:
            row, column = cell[0] - self.origin[0], cell[1] - self.origin[1]
            inside = 0 <= row < rows and 0 <= column < columns
            if inside and not self.tile.view.has_data((row, column)):
                raise ValueError(no_data_message(cell, "source"))


def summarize(chunk: Chunk, nodata_border: bytes | None, of_nodata: bool) -> Summary:
    chunk.require_sources_on_data()
    packed = _core.summarize(
        chunk.job.task(), chunk.tile.view, chunk.origin, chunk.flags, nodata_border, of_nodata
    )
    return Summary(packed, chunk.tile.has_data())


def join(parts: list[Summary]) -> Summary:
    packed = _core.join([part.packed for part in parts])
    return Summary(packed, any(part.has_data for part in parts))


def spread(parts: list[Summary], joined: bytes | None) -> list[bytes]:
    """The border of each part. `joined` is nothing where the parts make up the whole grid."""
    if joined is None and not any(part.has_data for part in parts):
        raise ValueError(NO_DATA_AT_ALL)
    return _core.spread([part.packed for part in parts], joined)


def finish(chunk: Chunk, nodata_border: bytes | None, border: bytes) -> Array:
    output = Output(chunk.job, chunk.tile)
    coverage = _core.finish(
        chunk.job.task(),
        chunk.tile.view,
        chunk.origin,
        chunk.flags,
        nodata_border,
        border,
        output.levels,
        output.valid,
    )
    return output.result(*coverage)
