"""The errors, warnings and progress that the extension and the Python layer share."""

import importlib
import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

progress_bar: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("bar", default=None)
"""The extension calls this with a task, how much of it is done, and its total or 0."""


class LimitError(ValueError):
    """The input is valid, but past one of Quintet's limits of size."""


def warn(message: str) -> None:
    """Issues a UserWarning that points at the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def optional_module(name: str, purpose: str) -> Any:
    """Imports a package that only some calls need."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        package = name.partition(".")[0]
        raise ImportError(f"{purpose} needs {package}; run: pip install {package}") from error


@contextmanager
def progress_shown(wanted: bool) -> Iterator[None]:
    """Draws the progress of the engines that this thread calls meanwhile."""
    if not wanted:
        yield
        return
    with optional_module("tqdm.auto", "progress=True").tqdm(unit="", unit_scale=True) as bar:

        def show(task: str, done: int, total: int) -> None:
            task, _, remark = task.partition(", ")
            bar.set_postfix_str(remark, refresh=False)
            if (task, total or None) != (bar.desc, bar.total) or done < bar.n:
                bar.desc, bar.total = task, total or None
                bar.reset(bar.total)
            bar.update(done - bar.n)

        token = progress_bar.set(show)
        try:
            yield
        finally:
            progress_bar.reset(token)
