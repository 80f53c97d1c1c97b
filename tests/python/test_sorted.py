"""What the sorted containers promise beyond the answers of sortedcontainers."""

import gc
import math
import pickle
import random
import weakref
from collections import abc, namedtuple

import pytest
import sortedcontainers

import quintet
from quintet import SortedDict, SortedKeyList, SortedList, SortedSet

MAKERS = [SortedList, SortedSet, SortedDict.fromkeys]
each_kind = pytest.mark.parametrize("make", MAKERS)


@pytest.mark.parametrize("name", sortedcontainers.__all__)
def test_every_public_name_of_sortedcontainers_is_there(name):
    def names(library):
        made = getattr(library, name)
        if name.endswith("View"):
            return set(dir(made))
        return set(dir(made(abs) if name == "SortedDict" else made(key=abs)))

    missing = names(sortedcontainers) - names(quintet) - {"DEFAULT_LOAD_FACTOR"}
    assert {name for name in missing if name.endswith("__") or name[0] != "_"} == set()


def test_the_classes_are_the_collections_that_they_replace():
    assert isinstance(SortedList(), abc.MutableSequence)
    assert isinstance(SortedSet(), abc.MutableSet)
    assert isinstance(SortedSet(), abc.Sequence)
    assert isinstance(SortedDict[int, str](), abc.MutableMapping)
    assert type(SortedList(key=abs)) is SortedKeyList
    assert not any(isinstance(make([]), abc.Hashable) for make in MAKERS)
    assert (
        {**SortedDict(b=1, key=2, self=3)}
        == {"b": 1, "key": 2, "self": 3}
        == SortedDict(b=1, key=2, self=3)
    )
    assert repr(SortedDict(b=1, a=2).keys() | {"c"}) == "SortedSet(['a', 'b', 'c'])"
    assert b"_sorted" not in pickle.dumps([make([1]) for make in MAKERS])


def test_arguments_may_be_named():
    values = SortedList(iterable=[1, 3])
    values.add(value=2)
    assert (values.bisect_left(value=2), values.pop(index=0)) == (1, 1)
    for wrong in (values.add, lambda: values.add(1, 2), lambda: values.add(item=1)):
        with pytest.raises(TypeError, match="one argument, 'value'"):
            wrong()


def test_a_subclass_may_supply_missing_values():
    class Tally(SortedDict):
        def __missing__(self, key):
            return 0

    tally = Tally()
    for letter in "banana":
        tally[letter] += 1
    assert repr(tally.split("a")) == "Tally({'b': 1, 'n': 2})"


@each_kind
def test_split_keeps_all_up_to_the_value(make):
    for value in range(-1, 301, 7):
        low = make(range(0, 300, 2))
        high = low.split(value)
        assert list(low) == [n for n in range(0, 300, 2) if n <= value]
        assert list(high) == [n for n in range(0, 300, 2) if n > value]
    assert list(make(range(5)).split_at(-2)) == [3, 4]
    assert list(make(range(5)).split_at(10**30)) == []


@each_kind
def test_a_join_that_is_refused_changes_nothing(make):
    box, inside = make([1, 5]), make([3])
    for other in (inside, box):
        with pytest.raises(ValueError, match="overlap"):
            box.join(other)
    with pytest.raises(TypeError, match="cannot join list"):
        box.join([7])
    with pytest.raises(TypeError, match="not supported"):
        box.join(make(["text"]))
    assert (list(box), list(inside)) == ([1, 5], [3])


def test_joining_where_keys_tie():
    words = SortedSet(["a", "bb", "cc", "dd"], key=len)
    words.join(words.split_at(2))
    assert list(words) == ["a", "bb", "cc", "dd"]
    with pytest.raises(ValueError, match="overlap"):
        words.join(SortedSet(["cc", "eee"], key=len))
    with pytest.raises(ValueError, match="key functions"):
        words.join(SortedSet(["zzz"]))
    words.remove("cc")
    assert ("cc" in words, "dd" in words, 5 in words) == (False, True, False)


def test_values_whose_keys_tie_are_told_apart_by_their_hashes():
    compared = []

    class Player(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(int(self))
            return int(self) == int(other)

    players = SortedSet(map(Player, range(100)), key=lambda player: 0)
    players.add(Player(100))
    players.remove(Player(70))
    assert (compared, len(players)) == ([70], 100)


def test_a_set_has_no_value_that_has_no_key():
    scores = {"ada": 3}
    assert "bo" not in SortedSet(scores, key=scores.__getitem__)


@each_kind
@pytest.mark.parametrize("walk", [iter, reversed, lambda box: box.irange(0, 500)])
def test_a_change_during_iteration_raises(make, walk):
    changes = [
        lambda box: box.clear(),
        lambda box: box.split(100),
        lambda box: box.join(make([1000])),
        lambda box: make([-1]).join(box),
        lambda box: box.update(make([0.5])),
        lambda box: box.pop(0),
    ]
    for change in changes:
        box = make(range(200))
        walker = walk(box)
        next(walker)
        change(box)
        with pytest.raises(RuntimeError, match="changed during iteration"):
            next(walker)


def test_values_may_be_set_during_iteration():
    squares = SortedDict.fromkeys(range(200))
    for key in squares:
        squares[key] = key * key
    assert squares.values()[-1] == 199**2


def test_a_finalizer_may_change_the_container():
    class Clears:
        def __del__(self):
            box.clear()

    removals = [
        lambda: box.__delitem__(70),
        lambda: box.__setitem__(70, None),
        lambda: box.update(dict.fromkeys([70])),
        lambda: box.keys().__delitem__(slice(10, 150)),
        lambda: box.popitem(3),
        lambda: box.clear(),
    ]
    for remove in removals:
        box = SortedDict((key, Clears()) for key in range(200))
        remove()
        assert list(box) == []


def test_the_collector_frees_every_kind_of_cycle():
    class Holder:
        def __call__(self, value):
            return self

    ways = [
        lambda holder: SortedList([holder]),
        lambda holder: SortedSet([holder], key=id),
        lambda holder: SortedDict(a=holder),
        lambda holder: SortedList([1], key=holder),
        lambda holder: iter(SortedList([holder])),
    ]
    for make in ways:
        holder = Holder()
        holder.box = make(holder)
        watch = weakref.ref(holder)
        del holder
        gc.collect()
        assert watch() is None


def test_deep_nesting_is_freed_without_overflowing_the_stack():
    box = innermost = SortedDict()
    watch = weakref.ref(innermost)
    for _ in range(30_000):
        box = SortedDict(inner=box)
    del box, innermost
    assert watch() is None


@each_kind
def test_keys_that_contradict_themselves_are_all_kept(make):
    rng = random.Random(1)

    class Coin:
        def __lt__(self, other):
            return rng.random() < 0.5

    coins = [Coin() for _ in range(1000)]
    box = make(coins[:500])
    box.update(make(coins[500:]))
    assert set(box) == set(coins)


def test_keys_that_contradict_themselves_are_never_compared_once_removed():
    rng = random.Random(1)

    class Coin:
        is_removed = False

        def __lt__(self, other):
            assert not self.is_removed
            assert not other.is_removed
            return rng.random() < 0.5

    box, removed = SortedList(Coin() for _ in range(1000)), []
    for _ in range(5000):
        box.add(Coin())
        removed.append(box.pop(rng.randrange(len(box))))
        removed[-1].is_removed = True


@pytest.mark.parametrize("key", [None, 1j, object()])
def test_an_only_key_needs_no_order(key):
    box = SortedDict({key: 1})
    box[key] += 1
    assert (box.pop(key), len(box)) == (2, 0)


def test_multiplying_in_place_loses_nothing_if_a_key_raises():
    weights = {"a": 1, "b": 2}
    box = SortedList("ba", key=weights.__getitem__)
    box *= 2
    del weights["b"]
    with pytest.raises(KeyError):
        box *= 2
    assert list(box) == list("aabb")
    box *= -1
    assert not box


@each_kind
def test_nan_comes_last_and_disorders_nothing(make):
    box = make([3.0, math.nan, 1.0])
    box.update(make([math.inf, 2]))
    assert list(box) == [1, 2, 3, math.inf, math.nan]
    assert math.nan in box


def test_a_subclass_is_ordered_by_its_own_comparison():
    class Backwards(int):
        def __lt__(self, other):
            return int(self) > int(other)

    assert SortedList(map(Backwards, [1, 3, 2])) == [3, 2, 1]
    point = namedtuple("point", "x y")
    assert SortedList([point(2, 1), (1, 5), point(1, 2)]) == [(1, 2), (1, 5), (2, 1)]


@each_kind
def test_a_value_that_cannot_be_compared_is_not_added(make):
    box = make([1, 2])
    with pytest.raises(TypeError, match="not supported"):
        box.update(make(["text"]))
    assert list(box) == [1, 2]
