"""What SortedList, SortedSet and SortedDict have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from quintet import _core

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
KeyFunction: TypeAlias = Callable[[T], Any]

ALL = slice(None)


class Sorted(_core.SortedBase[T], ABC, Generic[T]):
    """Values in order. Those of a dictionary are its keys."""

    _kind: ClassVar[str]  # Only containers of one kind can be joined.
    _is_unique: ClassVar[bool] = True

    @abstractmethod
    def _empty(self) -> Self:
        """A new container of the same class and key function."""

    def __reversed__(self) -> Iterator[T]:
        return self._walk(ALL, True)

    def clear(self) -> None:
        """Removes everything."""
        self._restart(self.key)

    def index(self, value: T, start: int | None = None, stop: int | None = None) -> int:
        """The first position of `value` within `[start:stop]`. Raises ValueError if it has none."""
        start, stop, _ = slice(start, stop).indices(len(self))
        if start < stop:
            start = max(start, self.bisect_left(value))
            ties = self._walk(slice(start, min(stop, self.bisect_right(value))), False)
            for position, tied in enumerate(ties, start):
                if tied is value or tied == value:
                    return position
        raise ValueError(f"{value!r} is not in list")

    def islice(
        self, start: int | None = None, stop: int | None = None, reverse: bool = False
    ) -> Iterator[T]:
        """Iterates over the positions `[start:stop]`."""
        return self._walk(slice(start, stop), reverse)

    def irange(
        self,
        minimum: T | None = None,
        maximum: T | None = None,
        inclusive: tuple[bool, bool] = (True, True),
        reverse: bool = False,
    ) -> Iterator[T]:
        """Iterates from `minimum` to `maximum`. None sets no bound."""
        if (key := self.key) is not None:
            minimum = None if minimum is None else key(minimum)
            maximum = None if maximum is None else key(maximum)
        return self.irange_key(minimum, maximum, inclusive, reverse)

    def irange_key(
        self,
        min_key: Any = None,
        max_key: Any = None,
        inclusive: tuple[bool, bool] = (True, True),
        reverse: bool = False,
    ) -> Iterator[T]:
        """As `irange`, with bounds that are results of the key function."""
        start = stop = None
        if min_key is not None:
            start = (self.bisect_key_left if inclusive[0] else self.bisect_key_right)(min_key)
        if max_key is not None:
            stop = (self.bisect_key_right if inclusive[1] else self.bisect_key_left)(max_key)
        return self._walk(slice(start, stop), reverse)

    def split(self, value: T) -> Self:
        """Keeps all up to and including `value`, and returns the rest, in O(log n)."""
        return self.split_at(self.bisect_right(value))

    def split_at(self, index: int) -> Self:
        """Keeps the positions `[:index]`, and returns the rest, in O(log n)."""
        rest = self._empty()
        self._move_tail(slice(index).indices(len(self))[1], rest)
        return rest

    def join(self, other: Self) -> None:
        """Takes all of `other`, which lies wholly above or below, in O(log n).

        Raises ValueError, and changes nothing, if the two overlap or differ in key function.
        """
        if not isinstance(other, Sorted) or other._kind != self._kind:
            raise TypeError(f"cannot join {type(other).__name__} to {type(self).__name__}")
        if other.key != self.key:
            raise ValueError("cannot join containers that have different key functions")
        at_back = not self or not other or self._may_precede(other)
        if not at_back and not other._may_precede(self):
            raise ValueError("cannot join containers whose ranges overlap: use update")
        self._take_all(other, at_back)

    def _may_precede(self, other: Self) -> bool:
        """Whether `other` may follow. Keys may tie at the seam, but unique values must differ."""
        seam = other._item_at(0)
        if self.bisect_right(seam) < len(self):
            return False
        if not self._is_unique:
            return True
        ties = set(self.islice(self.bisect_left(seam)))
        return not ties or ties.isdisjoint(other.islice(0, other.bisect_right(seam)))
