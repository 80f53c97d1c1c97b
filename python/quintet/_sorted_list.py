"""`SortedList` and `SortedKeyList`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from quintet import _core
from quintet._sorted import KeyFunction, Sorted

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")


def identity(value: T) -> T:
    return value


class SortedList(_core.ListBase[T], Sorted[T], MutableSequence[T]):
    """A list that keeps its values in order. Values that tie stay in the order of their adding.

    Adding, removing, searching and indexing take O(log n). With `key`, it is a `SortedKeyList`.
    """

    __module__ = "quintet"
    _kind = "list"
    _is_unique = False

    def __new__(
        cls, iterable: Iterable[T] | None = None, key: KeyFunction[T] | None = None
    ) -> Self:
        if key is None or issubclass(cls, SortedKeyList):
            return super().__new__(cls)
        if cls is not SortedList:
            raise TypeError("inherit SortedKeyList for key argument")
        return cast("Self", SortedKeyList.__new__(SortedKeyList))

    def __init__(
        self, iterable: Iterable[T] | None = None, key: KeyFunction[T] | None = None
    ) -> None:
        values = () if iterable is None else tuple(iterable)
        self._restart(key)
        self._insert_all(values, False)

    def _with(self, values: Iterable[T]) -> Self:
        return type(self)(values) if self.key is None else type(self)(values, key=self.key)

    def _empty(self) -> Self:
        return self._with(())

    def copy(self) -> Self:
        """A shallow copy."""
        return self._with(self)

    __copy__ = copy

    def update(self, iterable: Iterable[T]) -> None:
        """Adds every value of `iterable`."""
        self._insert_all(tuple(iterable), False)

    def count(self, value: T) -> int:
        """How often `value` occurs."""
        if not self:
            return 0
        start, stop = self.bisect_left(value), self.bisect_right(value)
        return stop - start if self.key is None else self[start:stop].count(value)

    def __delitem__(self, index: int | slice) -> None:
        self._delete_at(index)

    def __setitem__(self, index: int | slice, value: Any) -> NoReturn:
        raise NotImplementedError("use ``del sl[index]`` and ``sl.add(value)`` instead")

    def append(self, value: T) -> NoReturn:
        """Raises NotImplementedError: use `add`."""
        raise NotImplementedError("use ``sl.add(value)`` instead")

    def insert(self, index: int, value: T) -> NoReturn:
        """Raises NotImplementedError: use `add`."""
        raise NotImplementedError("use ``sl.add(value)`` instead")

    def extend(self, values: Iterable[T]) -> NoReturn:
        """Raises NotImplementedError: use `update`."""
        raise NotImplementedError("use ``sl.update(values)`` instead")

    def reverse(self) -> NoReturn:
        """Raises NotImplementedError: use `reversed`."""
        raise NotImplementedError("use ``reversed(sl)`` instead")

    def __add__(self, other: Iterable[T]) -> Self:
        return self._with([*self, *other])

    __radd__ = __add__

    def __iadd__(self, other: Iterable[T]) -> Self:
        self.update(other)
        return self

    def __mul__(self, times: int) -> Self:
        return self._with(list(self) * times)

    __rmul__ = __mul__

    def __imul__(self, times: int) -> Self:
        values = list(self) * times
        if values:
            self.update(values[len(self) :])
        else:
            self.clear()
        return self

    def _compare(self, other: object, holds: Callable[[Any, Any], bool]) -> bool:
        if not isinstance(other, Sequence):
            return cast("bool", NotImplemented)
        return holds(list(self), list(other))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Sequence) and len(other) != len(self):
            return False
        return self._compare(other, operator.eq)

    def __lt__(self, other: Sequence[T]) -> bool:
        return self._compare(other, operator.lt)

    def __le__(self, other: Sequence[T]) -> bool:
        return self._compare(other, operator.le)

    def __gt__(self, other: Sequence[T]) -> bool:
        return self._compare(other, operator.gt)

    def __ge__(self, other: Sequence[T]) -> bool:
        return self._compare(other, operator.ge)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),) if self.key is None else (list(self), self.key)

    @recursive_repr()
    def __repr__(self) -> str:
        key = "" if self.key is None else f", key={self.key!r}"
        return f"{type(self).__name__}({list(self)!r}{key})"


class SortedKeyList(SortedList[T]):
    """A `SortedList` in the order of `key(value)`, which is worked out once for each value."""

    __module__ = "quintet"

    def __init__(self, iterable: Iterable[T] | None = None, key: KeyFunction[T] = identity) -> None:
        super().__init__(iterable, key)


SortedListWithKey = SortedKeyList
