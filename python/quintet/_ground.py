"""How large a grid's cells are on the ground."""

from typing import Literal, TypeAlias

from quintet import _core
from quintet._arguments import choice_of
from quintet._grid import Grid

ZUnit: TypeAlias = Literal["m", "ft", "us-ft"]


def check_z_unit(z_unit: str | None) -> str:
    return "" if z_unit is None else choice_of(z_unit, _core.HEIGHT_UNITS, "z_unit")


def ground_sizes(grid: Grid, z_unit: str | None = None) -> _core.Ground:
    """Measures the cells as the command does. With no georeferencing, a cell is 1 by 1."""
    chosen = check_z_unit(z_unit)
    if not grid.labels:
        return _core.measure_ground(grid.placement, (1, 0, 0), chosen, "")
    grid.labels.require_even_spacing()
    return _core.measure_ground(
        grid.placement, grid.labels.map_units(), chosen, grid.labels.height_unit
    )
