"""`SortedSet`."""

from __future__ import annotations

from collections.abc import Iterable, MutableSet, Sequence
from itertools import chain
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any, TypeVar

from quintet import _core
from quintet._sorted import KeyFunction, Sorted

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")


class SortedSet(_core.SetBase[T], Sorted[T], MutableSet[T], Sequence[T]):
    """A set that keeps its values in order, or in that of `key(value)`, and can be indexed.

    Adding, removing, searching and indexing take O(log n).
    """

    __module__ = "quintet"
    _kind = "set"

    def __init__(
        self, iterable: Iterable[T] | None = None, key: KeyFunction[T] | None = None
    ) -> None:
        values = () if iterable is None else tuple(dict.fromkeys(iterable))
        self._restart(key)
        self._insert_all(values, True)

    def _with(self, values: Iterable[T]) -> Self:
        return type(self)(values, key=self.key)

    def _empty(self) -> Self:
        return self._with(())

    def copy(self) -> Self:
        """A shallow copy."""
        return self._with(self)

    __copy__ = copy

    def count(self, value: T) -> int:
        """1 if `value` is there, and else 0."""
        return int(value in self)

    def __delitem__(self, index: int | slice) -> None:
        self._delete_at(index)

    def issubset(self, other: Iterable[Any]) -> bool:
        """Whether `other` has every value of this set."""
        return set(self).issubset(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        """Whether this set has every value of `other`."""
        return all(value in self for value in other)

    def union(self, *iterables: Iterable[T]) -> Self:
        """A new set of the values that are here or in any of `iterables`."""
        return self._with(chain(self, *iterables))

    def intersection(self, *iterables: Iterable[Any]) -> Self:
        """A new set of the values that are also in all of `iterables`."""
        if not iterables:
            return self.copy()
        shared = set(iterables[0]).intersection(*iterables[1:])
        if len(shared) < len(self):
            return self._with(value for value in shared if value in self)
        return self._with(value for value in self if value in shared)

    def difference(self, *iterables: Iterable[Any]) -> Self:
        """A new set of the values that are in none of `iterables`."""
        kept = set(self).difference(*iterables)
        return self._with(value for value in self if value in kept)

    def symmetric_difference(self, other: Iterable[T]) -> Self:
        """A new set of the values that are here or in `other`, but not in both."""
        return self.copy().symmetric_difference_update(other)

    def update(self, *iterables: Iterable[T]) -> Self:
        """Adds the values of all `iterables`, and returns this set."""
        self._insert_all(tuple(dict.fromkeys(chain(*iterables))), True)
        return self

    def intersection_update(self, *iterables: Iterable[Any]) -> Self:
        """Keeps only the values that are in all of `iterables`, and returns this set."""
        values = set(self)
        return self.difference_update(values - values.intersection(*iterables))

    def difference_update(self, *iterables: Iterable[Any]) -> Self:
        """Removes the values of all `iterables`, and returns this set."""
        for value in set(chain(*iterables)):
            self.discard(value)
        return self

    def symmetric_difference_update(self, other: Iterable[T]) -> Self:
        """Removes the values that `other` has too, adds its others, and returns this set."""
        values = dict.fromkeys(other)
        shared = [value for value in values if value in self]
        return self.update(values).difference_update(shared)

    def __or__(self, other: Iterable[Any]) -> Self:
        return self.union(other)

    def __and__(self, other: Iterable[Any]) -> Self:
        return self.intersection(other)

    def __sub__(self, other: Iterable[Any]) -> Self:
        return self.difference(other)

    def __xor__(self, other: Iterable[Any]) -> Self:
        return self.symmetric_difference(other)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __ior__(self, other: Iterable[Any]) -> Self:
        return self.update(other)

    def __iand__(self, other: Iterable[Any]) -> Self:
        return self.intersection_update(other)

    def __isub__(self, other: Iterable[Any]) -> Self:
        return self.difference_update(other)

    def __ixor__(self, other: Iterable[Any]) -> Self:
        return self.symmetric_difference_update(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self), self.key)

    @recursive_repr()
    def __repr__(self) -> str:
        key = "" if self.key is None else f", key={self.key!r}"
        return f"{type(self).__name__}({list(self)!r}{key})"
