"""`SortedDict` and its views."""

from __future__ import annotations

import warnings
from collections.abc import (
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    MutableMapping,
    Sequence,
    ValuesView,
)
from itertools import chain
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from quintet import _core
from quintet._sorted import ALL, KeyFunction, Sorted
from quintet._sorted_set import SortedSet

if TYPE_CHECKING:
    from typing_extensions import Self

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")
Pairs: TypeAlias = Mapping[K, V] | Iterable[tuple[K, V]]

_ABSENT: Any = object()


def _as_dict(given: tuple[Any, ...], named: dict[str, Any]) -> dict[Any, Any]:
    # Given a SortedDict itself, `dict` would search its tree for each key.
    sources = (source.items() if isinstance(source, SortedDict) else source for source in given)
    return dict(*sources, **named)


class SortedDict(_core.DictBase[K, V], Sorted[K], MutableMapping[K, V]):
    """A mapping that keeps its keys in order, and whose views can be indexed.

    It takes the arguments of `dict`, after an optional function to sort the keys by.
    Adding, removing, searching and indexing take O(log n).
    """

    __module__ = "quintet"
    _kind = "dict"

    @overload
    def __init__(self, pairs: Pairs[K, V] = (), /, **named: V) -> None: ...
    @overload
    def __init__(
        self, key: KeyFunction[K] | None, pairs: Pairs[K, V] = (), /, **named: V
    ) -> None: ...
    def __init__(self, /, *given: Any, **named: V) -> None:
        has_key = bool(given) and (given[0] is None or callable(given[0]))
        pairs = _as_dict(given[has_key:], named)
        self._restart(given[0] if has_key else None)
        self._insert_all(tuple(pairs), True, tuple(pairs.values()))

    @classmethod
    def fromkeys(cls, iterable: Iterable[K], value: Any = None) -> Self:
        """A new dictionary in which every key of `iterable` has `value`."""
        return cls(dict.fromkeys(iterable, value))

    def _empty(self) -> Self:
        return type(self)(self.key)

    def copy(self) -> Self:
        """A shallow copy."""
        return type(self)(self.key, self.items())

    __copy__ = copy

    def keys(self) -> SortedKeysView[K]:
        """A live view of the keys, which is a set and a sequence."""
        return SortedKeysView(self)

    def items(self) -> SortedItemsView[K, V]:
        """A live view of the pairs, which is a set and a sequence."""
        return SortedItemsView(self)

    def values(self) -> SortedValuesView[V]:
        """A live view of the values in their keys' order, which is a sequence."""
        return SortedValuesView(self)

    @property
    def iloc(self) -> SortedKeysView[K]:
        """An old name of `keys()`."""
        warnings.warn("iloc is deprecated: use keys()", DeprecationWarning, stacklevel=2)
        return self.keys()

    def peekitem(self, index: int = -1) -> tuple[K, V]:
        """The key and value at `index`."""
        return self._pair_at(index)

    def popitem(self, index: int = -1) -> tuple[K, V]:
        """Removes and returns the key and value at `index`."""
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        return self._pop_pair(index)

    @overload
    def pop(self, key: K) -> V: ...
    @overload
    def pop(self, key: K, default: V | T) -> V | T: ...
    def pop(self, key: K, default: Any = _ABSENT) -> Any:
        """Removes `key` and returns its value, or else returns `default` or raises KeyError."""
        value = self._pop_value(key, default)
        if value is _ABSENT:
            raise KeyError(key)
        return value

    def setdefault(self, key: K, default: Any = None) -> V:
        """The value of `key`, which is first given `default` if it is absent."""
        value: V = self.get(key, _ABSENT)
        if value is _ABSENT:
            value = default
            super().__setitem__(key, value)
        return value

    def update(self, /, *given: Any, **named: V) -> None:
        """Sets the pairs that `dict` makes of the same arguments."""
        pairs = _as_dict(given, named)
        self._insert_all(tuple(pairs), True, tuple(pairs.values()))

    def __or__(self, other: Mapping[K, V]) -> Self:
        if not isinstance(other, Mapping):
            return NotImplemented
        return type(self)(self.key, chain(self.items(), other.items()))

    def __ror__(self, other: Mapping[K, V]) -> Self:
        if not isinstance(other, Mapping):
            return NotImplemented
        return type(self)(self.key, chain(other.items(), self.items()))

    def __ior__(self, other: Pairs[K, V]) -> Self:
        self.update(other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # The pairs are set after the dictionary is made, so that they may refer back to it.
        return type(self), (self.key,), None, None, iter(self.items())

    @recursive_repr()
    def __repr__(self) -> str:
        key = "" if self.key is None else f"{self.key!r}, "
        return f"{type(self).__name__}({key}{dict(self.items())!r})"


class _View(Sequence[T]):
    """A dictionary's entries by position. Deleting one deletes it from the dictionary."""

    __slots__ = ()
    _mapping: SortedDict[Any, Any]

    def __delitem__(self, index: int | slice) -> None:
        if isinstance(index, slice):
            self._mapping._delete_at(index)
        else:
            self._mapping._pop_pair(index)


class SortedKeysView(KeysView[K], _View[K]):
    """The keys of a `SortedDict`."""

    __module__ = "quintet"
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, values: Iterable[Any]) -> Any:
        """Makes the result of a set operator."""
        return SortedSet(values)

    @overload
    def __getitem__(self, index: int) -> K: ...
    @overload
    def __getitem__(self, index: slice) -> list[K]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._mapping._item_at(index)

    def __iter__(self) -> Iterator[K]:
        return iter(self._mapping)

    def __reversed__(self) -> Iterator[K]:
        return self._mapping._walk(ALL, True)


class SortedItemsView(ItemsView[K, V], _View[tuple[K, V]]):  # type: ignore[misc]
    """The pairs of a `SortedDict`."""

    __module__ = "quintet"
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, values: Iterable[Any]) -> Any:
        """Makes the result of a set operator."""
        return SortedSet(values)

    @overload
    def __getitem__(self, index: int) -> tuple[K, V]: ...
    @overload
    def __getitem__(self, index: slice) -> list[tuple[K, V]]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._mapping._pair_at(index)

    def __iter__(self) -> Iterator[tuple[K, V]]:
        return self._mapping._walk_pairs(ALL, False)

    def __reversed__(self) -> Iterator[tuple[K, V]]:
        return self._mapping._walk_pairs(ALL, True)


class SortedValuesView(ValuesView[V], _View[V]):
    """The values of a `SortedDict`."""

    __module__ = "quintet"
    __slots__ = ()

    @overload
    def __getitem__(self, index: int) -> V: ...
    @overload
    def __getitem__(self, index: slice) -> list[V]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._mapping._value_at(index)

    def __iter__(self) -> Iterator[V]:
        return self._mapping._walk_values(ALL, False)

    def __reversed__(self) -> Iterator[V]:
        return self._mapping._walk_values(ALL, True)
