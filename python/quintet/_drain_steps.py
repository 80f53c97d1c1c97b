"""What a Dask worker runs for `drain`. Each product is summarized, joined and finished."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from quintet import _core
from quintet._encoding import Array
from quintet._steps import Chunk, solve
from quintet._tile import Cell

Place: TypeAlias = tuple[Cell, Cell, Cell]
"""The whole grid's shape, then a chunk's origin and its shape."""
Rim: TypeAlias = dict[Cell, list[Array]]
"""For each step to a chunk beside this one, the cells of some layers that touch that chunk."""

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_FACING = {-1: slice(0, 1), 0: slice(None), 1: slice(-1, None)}


class Routed(NamedTuple):
    summary: bytes
    states: Array


def filled_layers(
    chunk: Chunk, nodata_border: bytes | None, border: bytes, outer_sea: Array | None
) -> list[Array]:
    """A chunk's heights, their filled levels, where it has data, and its outlets and seas."""
    output, _ = solve(chunk, nodata_border, border)
    valid = chunk.tile.with_data()
    sinks = np.zeros_like(valid) if chunk.flags is None else chunk.flags & valid
    for cell in chunk.own_points():
        sinks[cell] = True
    if outer_sea is not None:
        sinks |= outer_sea
    return [chunk.tile.cells, output.levels, valid, sinks]


def rim_of(layers: list[Array]) -> Rim:
    return {
        (down, right): [layer[_FACING[down], _FACING[right]].copy() for layer in layers]
        for down, right in STEPS
    }


def with_halo(layers: list[Array], rims: list[Rim | None]) -> list[Array]:
    """The layers with one more cell on each side that has a chunk. `rims` are in step order."""
    pieces = {
        (down, right): rim[-down, -right]
        for (down, right), rim in zip(STEPS, rims, strict=True)
        if rim
    }
    pieces[0, 0] = layers
    rows, columns = (sorted({step[axis] for step in pieces}) for axis in (0, 1))
    return [
        np.ascontiguousarray(np.block([[pieces[i, j][n] for j in columns] for i in rows]))
        for n in range(len(layers))
    ]


def route(
    place: Place, layers: list[Array], ground: _core.Ground, scale: float, nodata_is_sea: bool
) -> Routed:
    *surfaces, valid, sinks = layers
    mask = None if valid.all() else valid
    heights, levels = (_core.Grid(own, own.dtype.name, None, mask, scale, 0) for own in surfaces)
    states = np.empty(place[2], np.uint8)
    summary = _core.summarize_directions(
        place, heights, levels, ground, nodata_is_sea, sinks if sinks.any() else None, states
    )
    return Routed(summary, states)


def finish_directions(place: Place, routed: Routed, border: bytes) -> Array:
    flow = routed.states.copy()
    _core.finish_directions(place, border, flow)
    return flow


def read_directions(chunk: Chunk, codes: str) -> list[Array]:
    flow = np.empty(chunk.tile.cells.shape, np.uint8)
    _core.read_directions(chunk.tile.view, codes, chunk.origin, flow)
    return [flow]


def write_directions(place: Place, flow: Array, codes: str) -> Array:
    written = _without_halo(place, flow).copy()
    _core.write_directions(codes, written)
    return written


def _without_halo(place: Place, flow: Array) -> Array:
    _, origin, (rows, columns) = place
    top, left = (int(flow.shape != (rows, columns) and start > 0) for start in origin)
    return flow[top : top + rows, left : left + columns]


def cell_areas(place: Place, ground: _core.Ground) -> Array:
    areas = np.empty(place[2])
    _core.load_cell_areas(place, ground, areas)
    return areas


def real_weights(chunk: Chunk) -> Array:
    weights = np.empty(chunk.tile.cells.shape)
    _core.load_weights(chunk.tile.view, weights)
    return weights


def summarize(
    product: str, place: Place, flow: Array, weights: Array | None, gauges: list[Any]
) -> bytes:
    cells = [cell for cell, _, _ in gauges]
    return _core.summarize_flow(product, place, _writable(flow), weights, cells)


def join(product: str, summaries: list[bytes]) -> list[bytes]:
    return _core.join_chunks(product, summaries)


def finish(product: str, place: Place, flow: Array, weights: Array | None, border: bytes) -> Array:
    """Each of `weights` is replaced by its sum."""
    whole_numbers = np.uint64 if product == "counts" else np.uint32
    result = np.empty(place[2], whole_numbers) if weights is None else weights
    _core.finish_flow(product, place, _writable(flow), border, result)
    return result


def _writable(cells: Array) -> Array:
    """The extension takes no read-only array here, and one that has travelled may be so."""
    return np.require(cells, requirements=["C", "W"])


def counts_as(counts: Array, dtype: Any) -> Array:
    return counts.astype(dtype, copy=False)


def areas_of(counts: Array, ground: _core.Ground) -> Array:
    areas = np.empty(counts.shape)
    _core.areas_of_counts(ground, counts, areas)
    return areas


def cut_out(cells: Array, windows: list[tuple[slice, slice]]) -> list[Array]:
    return [cells[window].copy() for window in windows]


def snap(
    shape: Cell,
    gauge: Cell,
    number: int,
    radius: str,
    ground: _core.Ground,
    counts: list[list[Array]],
    areas: list[list[Array]],
) -> tuple[Cell, int, float]:
    """Moves a gauge. `counts` and `areas` are the pieces of its reach, row by row."""
    search = _core.GaugeSnap(shape, gauge, radius, ground)
    (top, left), near = search.reach[0], _writable(np.block(counts))
    if near[gauge[0] - top, gauge[1] - left] == 0:
        raise ValueError(_core.misplaced(gauge, f"gauge {number}", True, None))
    row, column = search.best(near)
    index = row - top, column - left
    return (row, column), int(near[index]), float(np.block(areas)[index])
