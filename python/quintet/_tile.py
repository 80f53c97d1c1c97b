"""A NumPy array in the form that the terrain engine reads."""

from typing import NoReturn

import numpy as np

from quintet import _core
from quintet._encoding import Array, Encoding, engine_type


class Tile:
    """A whole grid, or one chunk of it. It shares the array's memory where the layout allows."""

    def __init__(self, block: Array, encoding: Encoding) -> None:
        self.block = block
        self.encoding = encoding
        self.cells = _in_rows(np.asarray(block))
        valid = None
        if np.ma.getmask(block) is not np.ma.nomask or len(encoding.markers) > 1:
            valid = np.ascontiguousarray(~encoding.missing(block))
        dtype = self.cells.dtype
        marker = dtype.type(encoding.markers[0]).tobytes() if encoding.markers else None
        self.view = _core.Grid(
            self.cells, dtype.name, marker, valid, encoding.scale, encoding.offset
        )

    def has_data(self) -> bool:
        return self.view.has_data((0, 0)) or not self.encoding.missing(self.block).all()

    def refuse_point(self, cell: tuple[int, int], option: str) -> NoReturn:
        """For a point on a cell with no data."""
        raise ValueError(
            _core.no_data_at(cell, option) if self.has_data() else _core.NO_DATA_ANYWHERE
        )


def runs_by_column(cells: Array) -> bool:
    """Whether the engine could read `cells` in place only if they were transposed."""
    return not _runs_by_row(cells) and _runs_by_row(cells.T)


def _runs_by_row(cells: Array) -> bool:
    (rows, columns), (row_step, column_step) = cells.shape, cells.strides
    size = cells.itemsize
    rows_are_apart = row_step >= columns * size and row_step % size == 0
    return (columns == 1 or column_step == size) and (rows == 1 or rows_are_apart)


def _in_rows(cells: Array) -> Array:
    dtype = engine_type(cells.dtype)
    if cells.dtype == dtype and cells.flags.aligned and _runs_by_row(cells):
        return cells
    with np.errstate(over="ignore"):
        converted = cells.astype(dtype, order="C")
    if cells.itemsize > dtype.itemsize and not np.array_equal(converted, cells, equal_nan=True):
        raise ValueError(f"cells of {cells.dtype} would be rounded; convert the grid to {dtype}")
    return converted
