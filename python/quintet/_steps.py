"""What a Dask worker runs: the engine's summarize, join, spread and finish."""

import zlib
from typing import NamedTuple

import numpy as np

from quintet import _core
from quintet._encoding import Array
from quintet._job import Job, Output
from quintet._places import Cell
from quintet._tile import Tile, warn_of_undeclared_marker


class Summary(NamedTuple):
    packed: bytes
    has_data: bool
    marker_search: bytes | None
    """Only the pass over the heights looks for an undeclared nodata value."""
    checksum: bytes = b""
    """A single chunk's summary has the checksum of its cells, which is appended to its border."""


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
                raise ValueError(_core.no_data_at(cell, "source"))

    def checksum(self) -> bytes:
        """Made from the sums of rows, since hashing every cell would slow a run."""
        bits = self.tile.cells.view(f"u{self.tile.cells.itemsize}")
        mask = np.ma.getmask(self.tile.block)
        sums = bits.sum(1, bits.dtype, where=True if mask is np.ma.nomask else ~mask)
        return zlib.crc32(sums).to_bytes(4, "little")

    def unpack(self, border: bytes) -> bytes:
        """A border holds only for the cells that were summarized."""
        checksum = self.checksum()
        if not border.endswith(checksum):
            raise ValueError(
                f"the chunk at cell {list(self.origin)} changed between two reads; "
                "persist a grid that can differ each time it is computed"
            )
        return border.removesuffix(checksum)


def summarize(chunk: Chunk, nodata_border: bytes | None, of_nodata: bool) -> Summary:
    chunk.require_sources_on_data()
    outer = nodata_border and chunk.unpack(nodata_border)
    packed = _core.summarize(
        chunk.job.task(), chunk.tile.view, chunk.origin, chunk.flags, outer, of_nodata
    )
    search = None if of_nodata else _core.search_markers(chunk.tile.view)
    return Summary(packed, chunk.tile.has_data(), search, chunk.checksum())


def join(parts: list[Summary]) -> Summary:
    packed = _core.join([part.packed for part in parts])
    return Summary(packed, any(part.has_data for part in parts), _merged_search(parts))


def _merged_search(parts: list[Summary]) -> bytes:
    return _core.merge_searches([part.marker_search for part in parts if part.marker_search])


def spread(parts: list[Summary], joined: bytes | None) -> list[bytes]:
    """The border of each part. `joined` is nothing where the parts make up the whole grid."""
    if joined is None:
        if not any(part.has_data for part in parts):
            raise ValueError(_core.NO_DATA_ANYWHERE)
        warn_of_undeclared_marker(_merged_search(parts))
    borders = _core.spread([part.packed for part in parts], joined)
    return [border + part.checksum for border, part in zip(borders, parts, strict=True)]


def finish(chunk: Chunk, nodata_border: bytes | None, border: bytes) -> Array:
    output = Output(chunk.job, chunk.tile)
    coverage = _core.finish(
        chunk.job.task(),
        chunk.tile.view,
        chunk.origin,
        chunk.flags,
        nodata_border and chunk.unpack(nodata_border),
        chunk.unpack(border),
        output.levels,
        output.valid,
    )
    return output.result(*coverage)
