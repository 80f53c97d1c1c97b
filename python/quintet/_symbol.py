"""`symbol`: any symbol of a sequence that grows by substitution."""

import functools
import math
import numbers
import operator
import os
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeAlias, overload

from quintet import _core
from quintet._arguments import refuse, text_of
from quintet._reasons import Shown, is_showing, offer

Number: TypeAlias = int | float | str
Rules: TypeAlias = str | Mapping[str, str] | os.PathLike[str]

_prepare = functools.lru_cache(maxsize=8)(_core.prepare)


@overload
def symbol(
    n: Number,
    k: Number | None = None,
    *,
    preset: str | None = None,
    rules: Rules | None = None,
    start: str | None = None,
    coding: Rules | None = None,
    length: Number | None = None,
    row: bool = False,
    separator: str | None = None,
    turtle: float | None = None,
) -> str: ...
@overload
def symbol(
    n: Number,
    k: Number | None = None,
    *,
    preset: str | None = None,
    rules: Rules | None = None,
    start: str | None = None,
    coding: Rules | None = None,
    count: Literal[True],
) -> dict[str, int]: ...
@overload
def symbol(
    n: Number,
    k: Number | None = None,
    *,
    preset: str | None = None,
    rules: Rules | None = None,
    start: str | None = None,
    coding: Rules | None = None,
    select: str,
) -> int: ...
@overload
def symbol(
    n: Number,
    *,
    preset: str | None = None,
    rules: Rules | None = None,
    start: str | None = None,
    coding: Rules | None = None,
    size: Literal[True],
) -> int | float: ...
def symbol(
    n: Number,
    k: Number | None = None,
    *,
    preset: str | None = None,
    rules: Rules | None = None,
    start: str | None = None,
    coding: Rules | None = None,
    length: Number | None = None,
    row: bool = False,
    separator: str | None = None,
    turtle: float | None = None,
    count: bool = False,
    select: str | None = None,
    size: bool = False,
) -> str | dict[str, int] | int | float:
    """Gives symbol `k` of row `n`, both counted from 1, without building the row.

    Row 1 is 0, and each later row replaces 0 by 01 and 1 by 10, unless other rules are given.
    Numbers have up to 10,000 digits, and may be strings such as "2^199".

    Args:
        n: The row, or `math.inf` for the limit of the rows. Alone, the contest's whole input line.
        k: The position.
        preset: A well-known system's name or OEIS number, such as "fibonacci" or "A003849".
        rules: Such as "0=01,1=10", "0->01 1->10" or {"0": "01", "1": "10"}; or a file's `Path`.
        start: Row 1; by default the first rule's letter.
        coding: Rules that are applied once, last. `k` counts what they give.
        length: Give so many symbols from `k` on.
        row: Give the whole row. Takes no `k`.
        separator: Text to put between the symbols of `length` or `row`.
        turtle: Under `show`, draw those symbols as an L-system, with turns of so many degrees.
        count: Give each letter's count in the first `k` symbols.
        select: Give the position of this letter's `k`-th occurrence.
        size: Give the row's length, which may be `math.inf`. Takes no `k`.

    >>> symbol(200, 2**199)
    '1'
    """
    _forbid_together(preset=preset is not None, rules=rules is not None)
    slices = length is not None
    _forbid_together(length=slices, row=row, count=count, select=select is not None, size=size)
    _forbid_together(k=k is not None, row=row, size=size)
    if separator is not None and not (slices or row):
        raise ValueError("separator goes only with length or row")
    if turtle is not None and not ((slices or row) and is_showing()):
        raise ValueError("turtle goes only with length or row, in a call of quintet.show")
    if turtle is not None and not (isinstance(turtle, numbers.Real) and math.isfinite(turtle)):
        refuse("turtle", "a number of degrees", turtle)
    between = "" if separator is None else text_of(separator)
    name = None if preset is None else text_of(preset)
    first_row = None if start is None else text_of(start)
    sequence = _prepare(name, _rules_text(rules), first_row, _rules_text(coding))
    if size or row:
        offer(Shown, functools.partial(_render_row, sequence, _row(n), turtle))
    if size:
        symbols = sequence.size(_row(n))
        return math.inf if symbols is None else symbols
    if row:
        return sequence.row(_row(n), between)
    if k is None:
        n, k = _core.split_position(text_of(n))
    number, position = _row(n), _number(k, "k")
    letters = 0 if length is None else _number(length, "length")
    query = "slice" if slices else "count" if count else "symbol" if select is None else "select"

    def render(wanted: _core.Wanted) -> bytes:
        if turtle is not None and wanted.is_picture:
            return sequence.render_turtle(wanted, number, position, letters, float(turtle))
        return sequence.render_descent(wanted, number, position, query)

    offer(Shown, render)
    if slices:
        return sequence.slice(number, position, letters, between)
    if count:
        return sequence.count(number, position)
    if select is not None:
        position = sequence.select(number, position, text_of(select))
        return position
    return sequence.symbol(number, position)


def _render_row(
    sequence: _core.Sequence, row: int | float, turtle: float | None, wanted: _core.Wanted
) -> bytes:
    if not wanted.is_picture:
        return sequence.explain_row(row).encode()
    if turtle is None:
        raise ValueError("a picture needs k to draw a descent, or turtle to draw the row")
    return sequence.render_turtle(wanted, row, 1, sequence.size(row) or 0, float(turtle))


def _forbid_together(**given: bool) -> None:
    names = [name for name, present in given.items() if present]
    if len(names) > 1:
        raise ValueError(f"{names[0]} cannot be used with {names[1]}")


def _rules_text(rules: Rules | None) -> str | None:
    if isinstance(rules, os.PathLike):
        return _core.rules_file_text(Path(rules).read_bytes(), os.fspath(rules))
    if not isinstance(rules, Mapping):
        return None if rules is None else text_of(rules)
    images = {str(letter): image for letter, image in rules.items()}
    for letter, image in images.items():
        if len(letter) != 1 or not isinstance(image, str) or "," in image:
            refuse("a rule", "one letter, and a string without commas", {letter: image})
    # With a comma after every rule, a semicolon or space in an image cannot end it.
    return text_of("".join(f"{letter}={image}," for letter, image in images.items()))


def _row(n: Number) -> int | float:
    if isinstance(n, str):
        number = _core.read_row(text_of(n))
        return math.inf if number is None else number
    return math.inf if n == math.inf else _number(n, "n")


def _number(value: Any, option: str) -> int:
    if isinstance(value, str):
        return _core.read_number(text_of(value))
    if isinstance(value, float) and value.is_integer():
        # 1e18 is what it looks like, but 1e23 is not.
        if Decimal(str(value)) != int(value):
            refuse(option, "an int or a string, where a float is rounded", value)
        return int(value)
    if not hasattr(value, "__index__"):
        refuse(option, "a whole number", value)
    return operator.index(value)
