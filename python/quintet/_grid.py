"""Reads a grid from whatever holds it, and puts results back in the same form."""

import os
import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from quintet import _core
from quintet._arguments import text_of
from quintet._attributes import declared_encoding, describe_product, is_dataset, is_labelled
from quintet._colours import decode_colours
from quintet._encoding import Array, Encoding, engine_type, is_lazy
from quintet._files import open_raster
from quintet._labels import Labels
from quintet._tile import Cell, Tile

_FILE_NAME = re.compile(r"[^\n#]{1,4096}\.[A-Za-z]{2,5}")


class _Extent(NamedTuple):
    shape: tuple[int, int]


@dataclass(frozen=True)
class Grid:
    cells: Any
    """Rows and columns: a NumPy array, masked or not, or a Dask array."""
    encoding: Encoding
    labels: Labels | None
    widen: tuple[slice | None, ...]
    """The index that gives `cells` the dimensions that the caller's array had."""
    earthworks: tuple[tuple[Cell, int, bool], ...] = ()
    """Each changed stretch of a row: its first cell, its length, and whether it is a wall."""

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.cells.shape
        return int(rows), int(columns)

    @property
    def crs(self) -> str | None:
        return self.labels.crs if self.labels else None

    @property
    def placement(self) -> _core.Placement:
        return self.labels.placement if self.labels else _core.Placement(self.shape, "the grid")

    def record(self) -> dict[str, Any]:
        """What a result's `input` says of it."""
        return {"shape": self.shape, "dtype": self.cells.dtype.name}

    def frame(self) -> "Grid":
        """The same place on the map, without the cells, to be kept in a result."""
        return replace(
            self,
            cells=_Extent(self.shape),
            labels=self.labels and self.labels.frame(),
            earthworks=(),
        )

    def wrap_product(self, cells: Any, name: str, nodata: float) -> Any:
        """As `wrap`, for cells that are neither heights nor depths, and hold `nodata` for none."""
        if isinstance(getattr(self.cells, "_meta", self.cells), np.ma.MaskedArray):
            cells = cells.map_blocks(_masked, nodata) if is_lazy(cells) else _masked(cells, nodata)
        result = self.wrap(cells, depths=False)
        return describe_product(result, name, nodata) if self.labels else result

    def wrap(self, cells: Any, *, depths: bool) -> Any:
        """A result for each cell, in the form in which the grid was given."""
        if len(self.widen) == 1:
            cells = cells[0]
        elif len(self.widen) > 2:
            cells = cells[self.widen]
        return self.labels.put_on(cells, depths=depths) if self.labels else cells


def read_grid(
    given: Any, nodata: float | None = None, colours: str | None = None, *, lazy: bool = False
) -> Grid:
    """Copies no array. A Dask array is computed, unless `lazy`."""
    if isinstance(given, os.PathLike):
        given = open_raster(given, lazy=lazy, colours=colours is not None)
    elif isinstance(given, str) and _FILE_NAME.fullmatch(given):
        raise ValueError(f"{given!r} is not a grid; give a raster's name as a pathlib.Path")
    if is_dataset(given):
        raise ValueError("a grid is one variable of a Dataset; pick it, as in dataset['height']")
    if colours is not None:
        given = decode_colours(given, colours)
    cells = given.data if is_labelled(given) else given
    if not is_lazy(cells):
        cells = _array_of(cells)
    elif not lazy:
        cells = _array_of(cells.compute())
    elif np.isnan(cells.shape).any():
        raise ValueError("the array's chunks are of unknown size; call compute_chunk_sizes() first")
    engine_type(cells.dtype)
    axes = _grid_axes(cells.shape)
    widen = tuple(slice(None) if axis in axes else None for axis in range(cells.ndim))
    if cells.ndim == 1:
        cells = cells[np.newaxis]
    elif cells.ndim > 2:
        cells = cells[tuple(index or 0 for index in widen)]
    labels = None
    if is_labelled(given):
        labels = Labels(given, [given.dims[axis] for axis in axes], cells.shape)
    return Grid(cells, declared_encoding(given, cells.dtype, nodata), labels, widen)


def checked_tile(grid: Grid, threads: int | None) -> Tile:
    """The whole grid for the engine. It must have some data, and may earn a warning."""
    tile = Tile(grid.cells, grid.encoding)
    if not tile.has_data():
        raise ValueError(_core.NO_DATA_ANYWHERE)
    tile.look_for_undeclared_marker(threads)
    return tile


def _masked(cells: Array, nodata: float) -> Array:
    gaps = np.isnan(cells) if np.isnan(nodata) else cells == nodata
    return np.ma.MaskedArray(cells, gaps, fill_value=nodata)


def _grid_axes(shape: tuple[int, ...]) -> tuple[int, ...]:
    """The axes that are left once those of length 1, such as a lone band, are set aside."""
    if not shape:
        raise ValueError("a grid is an array, a list of rows or a string, not a single value")
    if 0 in shape:
        raise ValueError("the grid has no cells")
    spare = [axis for axis, length in enumerate(shape) if length == 1][: max(len(shape) - 2, 0)]
    if len(shape) - len(spare) > 2:
        raise ValueError(
            f"a grid has rows and columns, but this one has the shape {shape}; "
            "pick one band, as in grid[0]"
        )
    return tuple(axis for axis in range(len(shape)) if axis not in spare)


def _array_of(given: Any) -> Array:
    if isinstance(given, list | tuple):
        array = _exact_array(given)
    elif isinstance(given, np.ma.MaskedArray):
        array = given
    elif hasattr(given, "__array__") or isinstance(given, memoryview):
        array = np.asarray(given)
    else:
        array = None
    if array is not None and array.dtype != object:
        return array
    data, name, shape, nodata = _core.read_grid(text_of(given))
    cells = np.frombuffer(data, name).reshape(shape if array is None else array.shape)
    return cells if nodata is None else np.ma.masked_equal(cells, nodata)


def _exact_array(rows: list[Any] | tuple[Any, ...]) -> Array | None:
    """The rows as NumPy reads them, unless it might round a cell or drop a mask."""
    if any(isinstance(row, np.ma.MaskedArray) for row in rows):
        return None
    try:
        array = np.array(rows)
    except (ValueError, TypeError):
        return None
    if array.dtype.kind == "f":
        large = np.isfinite(array) & (np.abs(array) >= np.float64(2**53))
        return None if large.any() else array
    return array if array.dtype.kind in "biu" else None
