"""What a Dask worker runs: the engine's summarize, join, spread and finish."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from quintet import _core
from quintet._encoding import Array, Encoding
from quintet._job import Job, Output
from quintet._places import union
from quintet._stages import Stages
from quintet._table import Table
from quintet._tile import Cell, Tile, warn_of_undeclared_marker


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
        self.job, self.origin, self.masks = job, origin, masks
        self.tile = Tile(block, job.encoding)
        self.flags: Array | None = None
        if masks:
            self.flags = np.zeros(block.shape, bool)
            for mask in masks:
                self.flags |= mask

    def own_points(self) -> list[Cell]:
        """The job's cells that lie in this chunk, counted from its corner."""
        (top, left), (rows, columns) = self.origin, self.tile.cells.shape
        moved = ((row - top, column - left) for row, column in self.job.cells)
        return [(row, column) for row, column in moved if 0 <= row < rows and 0 <= column < columns]

    def require_sources_on_data(self) -> None:
        for row, column in self.own_points():
            if not self.tile.view.has_data((row, column)):
                cell = self.origin[0] + row, self.origin[1] + column
                raise ValueError(_core.misplaced(cell, self.job.option, True, None))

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
    search = None if of_nodata else _core.search_markers(chunk.tile.view, 1)
    return Summary(
        packed, chunk.job.may_be_empty or chunk.tile.has_data(), search, chunk.checksum()
    )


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
    output, coverage = solve(chunk, nodata_border, border)
    return output.result(*coverage)


def solve(chunk: Chunk, nodata_border: bytes | None, border: bytes) -> tuple[Output, Cell]:
    """The chunk's levels, and how many of its cells have data and were reached."""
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
    return output, coverage


def invert(
    block: Array, encoding: Encoding, seas: Sequence[Cell], option: str, block_info: Any = None
) -> Array:
    """0 where a chunk has no data, and else NaN. Each of `seas` must be on no data."""
    if not block.size:
        return np.empty(block.shape, np.float32)
    valid = Tile(block, encoding).with_data()
    (top, bottom), (left, right) = block_info[0]["array-location"]
    for row, column in seas:
        if top <= row < bottom and left <= column < right and valid[row - top, column - left]:
            raise ValueError(_core.misplaced((row, column), option, False, None))
    return np.where(valid, np.float32(np.nan), np.float32(0))


def tabulate(chunk: Chunk, border: bytes, stages: Stages, seas: int) -> bytes:
    """The sums of a chunk for a flood's table. The first `seas` of its masks are no land."""
    output, _ = solve(chunk, None, border)
    sea = np.ascontiguousarray(union(chunk.masks[:seas])) if seas else None
    return stages.of(chunk.origin, chunk.tile, output, sea, 1).sums()


def table_of(sums: list[bytes], stages: Stages, crs: str | None) -> Table:
    total = stages.begin()
    for part in sums:
        total.merge(part)
    return Table(stages.rows(total), crs)
