"""Sources and sinks on Dask's chunks, whose cells are flagged lazily."""

from typing import Any

import dask.array as da
import numpy as np

from quintet._encoding import Array
from quintet._graph import as_lazy, seas_at
from quintet._grid import Grid
from quintet._places import Sources, flag_runs, parse_sources, source_flags


def read_lazy_sources(grid: Grid, given: object, option: str, neighbors: int) -> Sources:
    """As `read_sources`, with Dask arrays for flags."""
    parsed = parse_sources(grid, given, option, lazy=True)
    sources = parsed.plain
    chunks = tuple(tuple(filter(None, sizes)) for sizes in as_lazy(grid.cells).chunks)

    def flagged(runs: Array) -> Any:
        blank = da.zeros(grid.shape, chunks=chunks, dtype=bool)
        return blank.map_blocks(_flag_chunk, runs.tobytes(), meta=np.empty((0, 0), bool))

    sources.sea = [*map(source_flags, parsed.masks), *map(flagged, parsed.polygons)]
    sources.land = [*map(flagged, parsed.lines)]
    if parsed.seas:
        seas = seas_at(grid, neighbors, parsed.seas, option)
        sources.shores.append(
            seas.map_overlap(_grown, 1, "none", neighbors=neighbors, meta=seas._meta)
        )
    return sources


def _flag_chunk(blank: Array, runs: bytes, block_info: Any = None) -> Array:
    (top, _), (left, _) = block_info[0]["array-location"]
    return flag_runs(np.frombuffer(runs, np.uint32).reshape(-1, 3), blank.shape, (top, left))


def _grown(flags: Array, neighbors: int) -> Array:
    """The flagged cells and their neighbours."""
    wide = flags.copy()
    wide[:, 1:] |= flags[:, :-1]
    wide[:, :-1] |= flags[:, 1:]
    rows = wide.copy() if neighbors == 8 else flags
    wide[1:] |= rows[:-1]
    wide[:-1] |= rows[1:]
    return wide
