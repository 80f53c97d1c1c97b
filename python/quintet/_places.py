"""Points and sources, from the forms that callers give to rows and columns."""

import functools
import numbers
import operator
import os
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import refuse, text_of
from quintet._encoding import Array
from quintet._grid import Grid, read_grid
from quintet._shapes import is_shapes, read_shapes
from quintet._tile import Cell, Tile

Point: TypeAlias = Cell | list[int] | Array | str


@dataclass
class Sources:
    """Sources or sinks, as the engine takes them."""

    cells: list[Cell] = field(default_factory=list)
    edge: bool = False
    nodata: bool = False
    sea: list[Any] = field(default_factory=list)
    """The flags of masks and polygons, whose cells do not count as land."""
    land: list[Any] = field(default_factory=list)
    """The flags of lines and points."""
    shores: list[Any] = field(default_factory=list)
    """The flags of chosen stretches of no data, with the cells beside them."""

    @property
    def masks(self) -> list[Any]:
        return self.sea + self.land + self.shores

    @property
    def are_points(self) -> bool:
        return not (self.edge or self.nodata or self.masks)

    def bound(self) -> _core.Sources:
        return _core.Sources(self.cells, self.edge, self.nodata, union(self.masks))


@dataclass
class ParsedSources:
    """Sources whose cells are still to be flagged."""

    plain: Sources = field(default_factory=Sources)
    masks: list[Grid] = field(default_factory=list)
    seas: list[Cell] = field(default_factory=list)
    polygons: list[Array] = field(default_factory=list)
    """With `lines`, these hold runs of cells: a row, a first column and an end."""
    lines: list[Array] = field(default_factory=list)


def union(flags: list[Any]) -> Any:
    return functools.reduce(operator.or_, flags) if flags else None


def locate(grid: Grid, point: object, option: str) -> Cell:
    """The cell at `(row, column)`, or at a point in the command's notation."""
    if not isinstance(point, str) and not is_pair(point):
        refuse(option, "(row, column), or a point such as 'cell:0,0'", point)
    try:
        return _cell_at(grid, _core.read_point(text_of(point)))
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None


def read_sources(grid: Grid, given: object, option: str, neighbors: int) -> Sources:
    """One source or a list of any, on a grid in memory."""
    parsed = parse_sources(grid, given, option, lazy=False)
    sources = parsed.plain
    sources.sea = [*map(source_flags, parsed.masks)]
    sources.sea += [flag_runs(runs, grid.shape) for runs in parsed.polygons]
    sources.land = [flag_runs(runs, grid.shape) for runs in parsed.lines]
    for row, column in sources.cells:
        if not Tile(grid.cells[row : row + 1, column : column + 1], grid.encoding).has_data():
            Tile(grid.cells, grid.encoding).require_point((row, column), option)
    if parsed.seas:
        tile, shores = Tile(grid.cells, grid.encoding), np.zeros(grid.shape, bool)
        for cell in parsed.seas:
            tile.require_point(cell, option, on_data=False)
        _core.survey_seas(tile.view, parsed.seas, neighbors, option, shores)
        sources.shores.append(shores)
    return sources


def read_sinks(grid: Grid, given: object, neighbors: int) -> Sources:
    return Sources() if is_nothing(given) else read_sources(grid, given, "sink", neighbors)


def is_nothing(given: object) -> bool:
    return given is None or (isinstance(given, list | tuple) and not given)


def parse_sources(grid: Grid, given: object, option: str, *, lazy: bool) -> ParsedSources:
    if isinstance(given, tuple) and [getattr(item, "ndim", 0) for item in given] == [1, 1]:
        raise ValueError(
            f"{option} could be two cells, or rows and columns as numpy.where gives them; "
            "give a mask, or cells as a list or from numpy.argwhere"
        )
    parsed = ParsedSources()
    alone = isinstance(given, str) or is_pair(given) or is_shapes(given) or _is_mask(grid, given)
    if not alone and not isinstance(given, list | tuple | set | np.ndarray):
        refuse(option, "'edge', 'nodata', a point, a mask, shapes, or a list of them", given)
    items: Any = [given] if alone else given
    if len(items) == 0:
        raise ValueError(
            f"{option} is empty; give 'edge', 'nodata', a mask, or a point such as (0, 0)"
        )
    for item in items:
        if isinstance(item, str):
            _add_named(parsed, grid, item, option)
        elif is_shapes(item):
            found = _core.runs_under(read_shapes(grid, item, option), grid.shape, f"{option}=")
            for runs, kept in zip(found, (parsed.polygons, parsed.lines), strict=True):
                kept += [np.frombuffer(runs, np.uint32).reshape(-1, 3)] if runs else []
        elif is_pair(item) or not _is_mask(grid, item):
            parsed.plain.cells.append(locate(grid, item, option))
        else:
            parsed.masks.append(_read_on_grid(grid, item, "mask", lazy=lazy))
    return parsed


def flag_runs(runs: Array, shape: tuple[int, ...], origin: Cell = (0, 0)) -> Array:
    """Flags the cells of a window that lie in `runs`, which are in order."""
    flags = np.zeros(shape, bool)
    top, left = origin
    first, last = np.searchsorted(runs[:, 0], [top, top + shape[0]])
    for row, begin, end in runs[first:last].tolist():
        flags[row - top, max(begin - left, 0) : max(end - left, 0)] = True
    return flags


def read_layer(grid: Grid, given: object, option: str, *, lazy: bool = False) -> Grid:
    """Another grid that has the same cells, such as one of weights."""
    try:
        return _read_on_grid(grid, given, option, lazy=lazy)
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None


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


def is_pair(value: Any) -> bool:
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
    return isinstance(value, os.PathLike) or bool(getattr(value, "ndim", 0) > 0)


def _read_on_grid(grid: Grid, given: object, role: str, *, lazy: bool) -> Grid:
    layer = read_grid(given, lazy=lazy)
    _core.require_same_grid(
        _core.Placement(layer.shape, "it"), _core.Placement(grid.shape, "the grid"), role
    )
    if grid.labels and layer.labels:
        grid.labels.require_same_grid(layer.labels, role)
    return layer


def _add_named(parsed: ParsedSources, grid: Grid, text: str, option: str) -> None:
    try:
        kind, point = _core.read_source(text_of(text))
        if kind in ("point", "sea"):
            (parsed.seas if kind == "sea" else parsed.plain.cells).append(_cell_at(grid, point))
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None
    if kind in ("mask", "shapes"):
        raise ValueError(
            f"{option}: a string names no file here; give the mask as an array or a Path, "
            "and read shapes first, as with geopandas.read_file"
        )
    parsed.plain.edge |= kind == "edge"
    parsed.plain.nodata |= kind == "nodata"


def _cell_at(grid: Grid, point: _core.Point) -> Cell:
    if point.is_on_map and grid.labels:
        return (grid.labels.on_globe if point.is_lonlat else grid.labels.on_map).locate(point)
    return _core.Placement(grid.shape, "the grid").locate(point)
