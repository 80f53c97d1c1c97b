"""The error and the warnings that the extension and the Python layer share."""

import inspect
import warnings


class LimitError(ValueError):
    """The input is valid, but past one of Quintet's limits of size."""


def warn(message: str) -> None:
    """Issues a UserWarning that points at the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
