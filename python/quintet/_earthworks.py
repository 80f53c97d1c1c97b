"""Walls and cuts. The caller's grid is never changed."""

import numbers
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from quintet import _core
from quintet._arguments import refuse
from quintet._encoding import Array, Dtype, Encoding, is_lazy
from quintet._grid import Grid, read_grid
from quintet._shapes import is_shapes, read_shapes
from quintet._tile import Cell, Tile

_BLOCK_SIDE = 1024


def read_ground(
    given: object,
    nodata: float | None,
    colours: str | None,
    wall: Any,
    cut: Any,
    *,
    lazy: bool = False,
) -> Grid:
    """`read_grid`, with the walls and the cuts made in a copy."""
    grid = read_grid(given, nodata, colours, lazy=lazy)
    if wall is None and cut is None:
        return grid
    walls = [_read_wall(grid, own) for own in _listed(wall, _is_wall)]
    cuts = [read_shapes(grid, own, "cut") for own in _listed(cut, is_shapes)]
    sample = Tile(np.zeros((1, 1), grid.cells.dtype), grid.encoding).view
    name, stretches = _core.make_earthworks(grid.shape, sample, _reader(grid), walls, cuts)
    patches = [(cell, np.frombuffer(data, name)) for cell, data, _ in stretches]
    size = np.dtype(name).itemsize
    works = tuple((cell, len(data) // size, is_wall) for cell, data, is_wall in stretches)

    # A limit or a sign that was declared for the old cells may not suit the new ones.
    dtype, encoding, labels = np.dtype(name), grid.encoding, grid.labels
    retyped = dtype.name != grid.cells.dtype.name or encoding.valid_range or encoding.unsigned
    if retyped:
        dtype = np.dtype(_core.depth_type(name))
        encoding = Encoding(scale=encoding.scale, offset=encoding.offset)
        labels = labels and labels.for_floating_point()
    change = grid.encoding, dtype, bool(retyped), patches
    if is_lazy(grid.cells):
        meta = np.empty_like(grid.cells._meta, dtype)
        cells = grid.cells.map_blocks(_changed, _Change(*change), dtype=dtype, meta=meta)
    else:
        cells = _changed(grid.cells, _Change(*change))
    return replace(grid, cells=cells, encoding=encoding, labels=labels, earthworks=works)


class _Change:
    """Dask would search a list or a tuple for tasks, patch by patch, but leaves this alone."""

    def __init__(
        self,
        encoding: Encoding,
        dtype: Dtype,
        gaps_are_nan: bool,
        patches: list[tuple[Cell, Array]],
    ) -> None:
        self.encoding, self.dtype = encoding, dtype
        self.gaps_are_nan, self.patches = gaps_are_nan, patches


def _changed(block: Array, change: _Change, block_info: Any = None) -> Array:
    if not block.size:
        return block.astype(change.dtype)
    top, left = (span[0] for span in block_info[0]["array-location"]) if block_info else (0, 0)
    tile = Tile(block, change.encoding)
    cells = tile.cells.astype(change.dtype, order="C")
    for (row, column), values in change.patches:
        begin, end = max(column - left, 0), min(column - left + len(values), cells.shape[1])
        if 0 <= row - top < cells.shape[0] and begin < end:
            cells[row - top, begin:end] = values[begin + left - column : end + left - column]
    if change.gaps_are_nan:
        cells[~tile.with_data()] = np.nan
    if isinstance(block, np.ma.MaskedArray):
        return np.ma.MaskedArray(cells, ~tile.with_data())
    return cells


def _reader(grid: Grid) -> Callable[[Cell, Cell], _core.Grid]:
    """Gives the extension windows of the grid. A lazy grid is computed in blocks around them."""

    @lru_cache(16)
    def block(top: int, bottom: int, left: int, right: int) -> Any:
        cells = grid.cells[top:bottom, left:right]
        return cells.compute() if is_lazy(cells) else cells

    def read(origin: Cell, shape: Cell) -> _core.Grid:
        top, left = (start - start % _BLOCK_SIDE for start in origin)
        bottom, right = (
            end + -end % _BLOCK_SIDE for end in (origin[0] + shape[0], origin[1] + shape[1])
        )
        rest = block(top, bottom, left, right)[origin[0] - top :, origin[1] - left :]
        return Tile(rest[: shape[0], : shape[1]], grid.encoding).view

    return read


def _listed(given: Any, is_one: Callable[[Any], bool]) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) and not is_one(given) else [given]


def _is_wall(given: Any) -> bool:
    is_pair = isinstance(given, list | tuple) and len(given) == 2
    return is_pair and isinstance(given[1], str | numbers.Real)


def _read_wall(grid: Grid, given: Any) -> tuple[_core.Shapes, str]:
    if not _is_wall(given):
        refuse("wall", "(shapes, height), or a list of those", given)
    shapes, height = given[0], str(given[1])
    if _core.is_level(height):
        return read_shapes(grid, shapes, "wall"), height
    if not isinstance(given[1], str):
        refuse("wall", "a height that is a number or a field's name", given[1])
    return read_shapes(grid, shapes, "wall", height), height
