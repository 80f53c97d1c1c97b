"""Explanations and pictures, as `--explain` and `--picture` give them."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, ClassVar, ParamSpec, TypeAlias

from quintet import _core
from quintet._arguments import text_of

Render: TypeAlias = Callable[[_core.Wanted], bytes]
_Arguments = ParamSpec("_Arguments")


class Reasons:
    """Why an answer is right, in words or as a picture. A notebook shows the picture."""

    _is_map: ClassVar[bool] = False

    def _render(self, wanted: _core.Wanted) -> bytes:
        raise NotImplementedError

    def explain(self) -> str:
        """The lines that `--explain` prints after the answer."""
        return self._render(_core.Wanted()).decode()

    def picture(
        self, path: str | os.PathLike[str], *, title: str = "", overwrite: bool = False
    ) -> None:
        """Writes the file that `--picture` does: .svg, .html, or for a grid also .png.

        Raises:
            FileExistsError: If the file exists, and `overwrite` is false.
        """
        name = os.fsencode(path)
        wanted = _core.Wanted.picture(name, self._is_map, text_of(title))
        if not overwrite and os.path.exists(path):
            raise FileExistsError(f"{os.fspath(path)!r} exists; overwrite=True replaces it")
        _core.save(name, self._render(wanted))

    def _repr_svg_(self) -> str | None:
        return self._render(_core.Wanted.picture(b"notebook.svg", self._is_map, "")).decode()


class Shown(Reasons):
    """The reasons for an answer that is a plain value, such as a string or an array."""

    def __init__(self, answer: Any, render: Render) -> None:
        self.answer = answer
        """What the function returned."""
        self._render_answer = render

    def _render(self, wanted: _core.Wanted) -> bytes:
        return self._render_answer(wanted)


class ShownMap(Shown):
    _is_map = True


# While `show` runs a function, this holds the ways in which its answer can be shown.
_offers: ContextVar[list[tuple[type[Shown], Render]] | None] = ContextVar("offers", default=None)


def is_showing() -> bool:
    return _offers.get() is not None


def offer(kind: type[Shown], render: Render) -> None:
    """Tells `show`, if it is the caller, how to show the answer."""
    if (offers := _offers.get()) is not None:
        offers.append((kind, render))


def show(
    function: Callable[_Arguments, Any], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Shown:
    """Calls one of Quintet's solving functions, and returns its answer with its reasons.

    This is for those that return a plain string or array, such as `symbol` and `flood`.

    >>> from quintet import symbol
    >>> show(symbol, 4, 5).explain().splitlines()[1]
    'K - 1 = 4 is 100 in binary.'
    """
    offers: list[tuple[type[Shown], Render]] = []
    token = _offers.set(offers)
    try:
        answer = function(*args, **kwargs)
    finally:
        _offers.reset(token)
    if offers:
        kind, render = offers[-1]
        return kind(answer, render)
    if not isinstance(answer, Reasons):
        raise ValueError("this call has no explanation or picture")
    return (ShownMap if answer._is_map else Shown)(answer, answer._render)
