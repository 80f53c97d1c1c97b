"""The explanations and maps of the terrain problems."""

import contextlib
import functools
import os
import weakref
from collections.abc import Callable
from typing import Any, ClassVar, ParamSpec, TypeVar

import numpy as np

from quintet import _core
from quintet._grid import Grid
from quintet._ground import ground_sizes
from quintet._places import Sources
from quintet._reasons import Reasons, ShownMap, offer, show
from quintet._tile import Tile

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_MOST_BYTES_KEPT_ALIVE = 8 << 20


def offer_map(
    grid: Grid,
    z_unit: str | None,
    places: list[Sources],
    render: Callable[[_core.MapRenderer], bytes],
) -> None:
    """Tells `show`, if it is the caller, how to show an answer on `grid`."""
    offer(ShownMap, lambda wanted: render(_renderer(wanted, grid, z_unit, places)))


def _renderer(
    wanted: _core.Wanted, grid: Grid, z_unit: str | None, places: list[Sources]
) -> _core.MapRenderer:
    try:
        ground = ground_sizes(grid, z_unit)
    except ValueError:
        ground = None  # Cells that cannot be measured can still be drawn.
    renderer = _core.MapRenderer(
        wanted,
        Tile(grid.cells, grid.encoding).view,
        grid.placement,
        grid.labels.map_units() if grid.labels else (1, 0, 0),
        ground,
        os.fsencode(os.path.dirname(_core.__file__)),
    )
    for sources in places:
        for flags in sources.sea + sources.shores:
            renderer.mark_cells(_core.Mark.sea, flags)
        for flags in sources.land:
            renderer.mark_cells(_core.Mark.source, flags)
    for first, length, is_wall in grid.earthworks:
        renderer.mark_stretch(_core.Mark.wall if is_wall else _core.Mark.cut, first, length)
    return renderer


class _Argument:
    """Refers to an argument, but does not keep a large array alive: results may be many."""

    def __init__(self, value: object) -> None:
        self._weak: weakref.ref[Any] | None = None
        if getattr(value, "nbytes", 0) > _MOST_BYTES_KEPT_ALIVE:
            with contextlib.suppress(TypeError):  # Some types allow no weak reference.
                self._weak = weakref.ref(value)
        self._strong = None if self._weak else value

    @property
    def is_gone(self) -> bool:
        return self._weak is not None and self._weak() is None

    @property
    def value(self) -> object:
        return self._weak() if self._weak else self._strong


class _Call:
    """The call that made a result."""

    def __init__(
        self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._function = function
        self._args = [*map(_Argument, args)]
        self._kwargs = {name: _Argument(value) for name, value in kwargs.items()}

    def again(self) -> Any:
        """What `show` gives for it, or None if an argument is gone."""
        args = [given.value for given in self._args]
        kwargs = {name: given.value for name, given in self._kwargs.items()}
        if any(given.is_gone for given in (*self._args, *self._kwargs.values())):
            return None
        return show(self._function, *args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result leaves its call behind, and with it the grid."""
        return type(None), ()


class MapReasons(Reasons):
    """The reasons for a result on a grid. It holds no copy of the grid, so it solves again."""

    _is_map: ClassVar[bool] = True
    _call: ClassVar[_Call | None] = None
    answer: Any

    def _render(self, wanted: _core.Wanted) -> bytes:
        shown = self._call.again() if self._call else None
        if shown is None:
            raise _GridGoneError(
                "this result no longer has its grid, as happens if it was pickled, is lazy, or "
                "came from a large array that was freed; call the function through quintet.show"
            )
        answers = [np.asarray(result.answer, float) for result in (self, shown.answer)]
        if not np.array_equal(answers[0], answers[1], equal_nan=True):
            raise _GridGoneError("the grid or the answer has changed since this result was made")
        return bytes(shown._render(wanted))

    def _repr_svg_(self) -> str | None:
        try:
            return super()._repr_svg_()
        except _GridGoneError:
            return None  # A notebook then shows the result as text.


class _GridGoneError(ValueError):
    pass


def keeps_its_call(function: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
    """Lets the `MapReasons` that `function` returns call it again."""

    @functools.wraps(function)
    def solve(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Answer:
        result = function(*args, **kwargs)
        if isinstance(result, MapReasons):
            object.__setattr__(result, "_call", _Call(function, args, kwargs))
        return result

    return solve
