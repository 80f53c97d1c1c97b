"""Checks and conversions of the arguments that several functions take."""

import json
import numbers
import reprlib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NoReturn

import numpy as np


def refuse(option: str, expected: str, given: object) -> NoReturn:
    raise ValueError(f"{option} takes {expected}, not {reprlib.repr(given)}")


def text_of(value: object) -> str:
    """A value in the command's notation, so that the command's own readers judge it."""
    if isinstance(value, bytes | bytearray | memoryview):
        return str(value, "utf-8")
    if isinstance(value, str):
        if not value.isascii():
            value.encode()  # A lone surrogate raises here, with its position.
        return value
    try:
        return json.dumps(value, separators=(",", ":"), default=_plain)
    except RecursionError:
        raise ValueError("the lists are nested too deeply") from None


def _plain(value: Any) -> object:
    if isinstance(value, Decimal | numbers.Real) and not isinstance(value, numbers.Integral):
        return float(value)
    if hasattr(value, "__array__"):
        return np.asanyarray(value).tolist()
    if isinstance(value, Sequence | Iterator) and not isinstance(value, bytes):
        return list(value)
    raise ValueError(f"{reprlib.repr(value)} is not a number, a list, an array or a string")


def neighbors_of(neighbors: int) -> int:
    if neighbors not in (4, 8):
        refuse("neighbors", "4 or 8", neighbors)
    return int(neighbors)


def threads_of(threads: int | None) -> int:
    """As the engines count them: 0 is all cores, and they never use more."""
    if threads is None:
        return 0
    if not isinstance(threads, int | np.integer) or threads < 1:
        refuse("threads", "a whole number from 1 up", threads)
    return min(int(threads), 2**16)


def extent_text(value: object, option: str) -> str:
    """A length, an area or a volume, as a number or with a suffix such as "5ha"."""
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
        refuse(option, "a number, or a string such as '100m' or '5ha'", value)
    return text_of(value)


def choice_of(given: object, choices: Sequence[str], option: str) -> str:
    """One of the command's names, in which Python may write _ for -."""
    name = str(given).replace("_", "-")
    if name not in choices:
        refuse(option, " or ".join(map(repr, choices)), given)
    return name
