"""A NumPy array in the form that the terrain engine reads."""

from typing import TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import threads_of
from quintet._diagnostics import warn
from quintet._encoding import Array, Encoding, engine_type

Cell: TypeAlias = tuple[int, int]


class Tile:
    """A whole grid, or one chunk of it. It shares the array's memory where the layout allows."""

    def __init__(self, block: Array, encoding: Encoding) -> None:
        self.block = block
        self._encoding, self._meaning = encoding, encoding.meaning(block.dtype)
        self.cells = _in_rows(np.asarray(block)).view(self._meaning.type)
        self.nodata = self._meaning.nodata
        """The value that the engine gives to cells with no data, if there is one."""
        self._valid = None
        if np.ma.getmask(block) is not np.ma.nomask:
            self._valid = np.ascontiguousarray(~np.ma.getmask(block))
        self.view = self._make_view()
        if not self._meaning.is_plain:
            valid = np.empty(block.shape, bool)
            # The engine is quicker without a mask, and most grids turn out to need none.
            if self._meaning.find_data(self.view, valid):
                self._valid = valid
                self.view = self._make_view()

    def _make_view(self) -> _core.Grid:
        dtype, encoding = self.cells.dtype, self._encoding
        marker = None if self.nodata is None else dtype.type(self.nodata).tobytes()
        return _core.Grid(
            self.cells, dtype.name, marker, self._valid, encoding.scale, encoding.offset
        )

    def with_data(self) -> Array:
        valid = np.empty(self.cells.shape, bool)
        self._meaning.find_data(self.view, valid)
        return valid

    def has_data(self) -> bool:
        return self.view.has_data((0, 0)) or bool(self.with_data().any())

    def look_for_undeclared_marker(self, threads: int | None) -> None:
        """Warns of a likely one. The tile must be the whole grid."""
        warn_of_undeclared_marker(_core.search_markers(self.view, threads_of(threads)))

    def require_point(self, cell: Cell, option: str, *, on_data: bool = True) -> None:
        """Raises the error for a point on the wrong kind of cell, with the nearest right one."""
        if self.view.has_data(cell) != on_data:
            raise ValueError(_core.misplaced(cell, option, on_data, self.view))


def warn_of_undeclared_marker(search: bytes) -> None:
    """`search` is what `_core.search_markers` found in the whole grid."""
    if message := _core.marker_warning(search):
        warn(message)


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
