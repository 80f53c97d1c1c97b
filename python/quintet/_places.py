"""Points and sources, from the forms that callers give to rows and columns."""

import numbers
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import refuse, text_of
from quintet._encoding import Array
from quintet._grid import Grid, read_grid
from quintet._tile import Tile

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = Cell | list[int] | Array | str


@dataclass
class Sources:
    cells: list[Cell] = field(default_factory=list)
    edge: bool = False
    nodata: bool = False
    masks: list[Grid] = field(default_factory=list)


def locate(grid: Grid, point: object, option: str) -> Cell:
    """The cell at `(row, column)`, or at a point in the command's notation."""
    if not isinstance(point, str) and not _is_pair(point):
        refuse(option, "(row, column), or a point such as 'cell:0,0'", point)
    try:
        return _cell_at(grid, _core.read_point(text_of(point)))
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None


def read_sources(grid: Grid, given: object, *, lazy: bool) -> Sources:
    """One source, or a list of any."""
    if isinstance(given, tuple) and [getattr(item, "ndim", 0) for item in given] == [1, 1]:
        raise ValueError(
            "source could be two cells, or rows and columns as numpy.where gives them; "
            "give a mask, or cells as a list or from numpy.argwhere"
        )
    sources = Sources()
    alone = isinstance(given, str) or _is_pair(given) or _is_mask(grid, given)
    if not alone and not isinstance(given, list | tuple | set | np.ndarray):
        refuse("source", "'edge', 'nodata', a point, a mask, or a list of them", given)
    items: Any = [given] if alone else given
    if len(items) == 0:
        raise ValueError(
            "flood needs a source: 'edge', 'nodata', a mask, or a point such as (0, 0)"
        )
    for item in items:
        if isinstance(item, str):
            _add_named(sources, grid, item)
        elif _is_pair(item) or not _is_mask(grid, item):
            sources.cells.append(locate(grid, item, "source"))
        else:
            sources.masks.append(_read_mask(grid, item, lazy=lazy))
    return sources


def source_flags(mask: Grid) -> Any:
    """Where a mask is not 0 and has data. Lazy if the mask is."""
    encoding = mask.encoding

    def flags(cells: Array) -> Array:
        marked = np.zeros(cells.shape, bool)
        if cells.size:
            _core.mark_sources(Tile(cells, encoding).view, marked)
        return marked

    if isinstance(mask.cells, np.ndarray):
        return flags(mask.cells)
    return mask.cells.map_blocks(flags, meta=np.empty((0, 0), bool))


def _is_pair(value: Any) -> bool:
    if not isinstance(value, list | tuple) and getattr(value, "shape", None) != (2,):
        return False
    return len(value) == 2 and all(
        isinstance(item, numbers.Real) and not isinstance(item, bool) for item in value
    )


def _is_mask(grid: Grid, value: Any) -> bool:
    """Arrays are masks, but for tables of rows and columns such as `numpy.argwhere` gives."""
    if isinstance(value, list | tuple):
        row = value[0] if value else None
        if not isinstance(row, list | tuple) or not row:
            return isinstance(row, bool | np.bool_)
        if len(row) == grid.shape[1] != 2:  # Rows of two numbers are cells.
            return isinstance(row[0], numbers.Real | np.bool_ | None)
        return isinstance(row[0], bool | np.bool_)
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu" and value.shape[1:] == (2,):
        if value.shape == grid.shape:
            raise ValueError(
                "source could be a mask or a table of cells; give a mask as booleans, "
                "and cells as a list"
            )
        return False
    return bool(getattr(value, "ndim", 0) > 0)


def _read_mask(grid: Grid, given: object, *, lazy: bool) -> Grid:
    mask = read_grid(given, lazy=lazy)
    _core.require_same_grid(
        _core.Placement(mask.shape, "it"), _core.Placement(grid.shape, "the grid")
    )
    if grid.labels and mask.labels:
        grid.labels.require_same_grid(mask.labels)
    return mask


def _add_named(sources: Sources, grid: Grid, text: str) -> None:
    try:
        kind, point = _core.read_source(text_of(text))
        if kind == "point":
            sources.cells.append(_cell_at(grid, point))
    except ValueError as error:
        raise ValueError(f"source: {error}") from None
    if kind == "mask":
        raise ValueError("source: this package reads no files; give the mask as an array")
    sources.edge |= kind == "edge"
    sources.nodata |= kind == "nodata"


def _cell_at(grid: Grid, point: _core.Point) -> Cell:
    if point.is_on_map and grid.labels:
        return (grid.labels.on_globe if point.is_lonlat else grid.labels.on_map).locate(point)
    return _core.Placement(grid.shape, "the grid").locate(point)
