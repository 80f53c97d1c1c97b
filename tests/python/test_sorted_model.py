"""Plays seeded sequences of calls on each sorted container and on sortedcontainers' own."""

import copy
import gc
import operator
import pickle
import random
import sys
from collections.abc import Iterable
from fractions import Fraction

import pytest
import sortedcontainers

import quintet


class Rank:
    """A key that Python code compares, and that can be made to do mischief as it is compared."""

    alive = 0
    mischief = None

    def __init__(self, number):
        self.number = number
        Rank.alive += 1

    def __del__(self):
        Rank.alive -= 1

    def __lt__(self, other):
        if Rank.mischief:
            Rank.mischief()
        return self.number < other.number if isinstance(other, Rank) else NotImplemented

    def __eq__(self, other):
        if Rank.mischief:
            Rank.mischief()
        return isinstance(other, Rank) and self.number == other.number

    def __hash__(self):
        return hash(self.number)

    def __reduce__(self):
        return Rank, (self.number,)

    def __repr__(self):
        return f"Rank({self.number})"


def integer(rng):
    return rng.randrange(-3000, 3000)


def number(rng):
    near = rng.choice([0, 2**53, -(2**53), 2**63, -(2**63), 2**80]) + rng.randrange(-40, 40)
    rare = [True, -0.0, float("inf"), -float("inf"), 10**400, 10**400 + 1, -(10**400), 5e-324]
    return rng.choice([near, near, float(near), near / 4, rng.choice(rare)])


def text(rng):
    letters = rng.choices("\0ab\x7f\x80é€\ud800😀", k=rng.randrange(4))
    return "aaaaaaaaa"[: rng.randrange(10)] + "".join(letters)


def mixed(rng):
    """Mostly numbers that have a native form, so that a container meets the others late."""
    return Fraction(integer(rng), 2) if rng.random() < 0.002 else integer(rng)


def row(rng):
    return (rng.randrange(30), text(rng), integer(rng))[: rng.randrange(rng.random() > 0.002, 4)]


KEYS = {
    "int": (integer, None),
    "number": (number, None),
    "text": (text, None),
    "mixed": (mixed, None),
    "tuple": (row, None),
    "nested": (lambda rng: ((text(rng), 1), rng.randrange(3)), None),
    "object": (lambda rng: Rank(integer(rng)), None),
    "negated": (integer, operator.neg),
    "by object": (integer, Rank),
}
STRANGERS = [None, b"bytes", 1j, (None,), []]


def calls(rng, box, draw):
    """For each kind of container, the methods that may be called next, with their arguments."""
    size = len(box)
    held = next(box.islice(rng.randrange(size))) if size else draw(rng)
    value = rng.choice([held, draw(rng)])
    sought = rng.choice(STRANGERS) if rng.random() < 0.1 else value
    index = rng.choice([0, -1, size, -size - 1, rng.randint(-size, size)])
    bound = rng.choice([None, index, index + 70])
    span = slice(index, bound, rng.choice([None, 1, -1, 3, -50]))
    few = slice(index, index + rng.choice([5, -5, 90]) or None, rng.choice([1, 2, -1]))
    values = [held, *(draw(rng) for _ in range(rng.choice([0, 5, 200])))]
    flags = (rng.random() < 0.5, rng.random() < 0.5)
    shared = [
        ("__contains__", sought),
        ("bisect_left", value),
        ("bisect_right", value),
        ("index", value),
        ("index", value, rng.randint(-size, size), bound),
        ("islice", index, bound, flags[0]),
        ("irange", rng.choice([None, value]), rng.choice([None, values[-1]]), flags, index > 0),
        ("__reversed__",),
        ("copy",),
    ]
    indexed = [
        *[("add", value)] * 6,
        ("remove", value),
        ("discard", value),
        ("count", value),
        ("pop",),
        ("pop", index),
        ("update", values),
        ("__getitem__", index),
        ("__getitem__", span),
        ("__delitem__", index),
        ("__delitem__", few),
    ]
    orders = ["__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"]
    algebra = "union intersection difference symmetric_difference issubset issuperset isdisjoint"
    pairs = [(key, rng.random()) for key in values]
    return (
        shared
        + {
            "SortedList": lambda: [
                *indexed,
                (rng.choice(["__add__", "__radd__", "__iadd__"]), values),
                ("__mul__", rng.randrange(3)),
                (rng.choice(orders), box[:bound] + values[: rng.randrange(2)]),
                (rng.choice(["append", "extend"]), values),
            ],
            "SortedSet": lambda: [
                *indexed,
                (rng.choice(["remove", "discard", "count"]), sought),
                (rng.choice(algebra.split()), values),
                (rng.choice(["difference_update", "symmetric_difference_update"]), values),
                (rng.choice(["__or__", "__sub__", "__xor__", "__ior__", "__isub__"]), values),
                ("intersection_update", box[3:] + values),
                (rng.choice(orders), set(box[:bound])),
            ],
            "SortedDict": lambda: [
                *[("__setitem__", value, rng.random())] * 6,
                (rng.choice(["__getitem__", "__delitem__", "get", "pop"]), sought),
                (rng.choice(["get", "pop", "setdefault"]), value, rng.random()),
                (rng.choice(["peekitem", "popitem"]), index),
                (rng.choice(["update", "__ior__", "__or__", "__ror__"]), dict(pairs)),
                ("__eq__", dict(box.items()[:bound])),
                *((f"{view}.__getitem__", rng.choice([index, span])) for view in VIEWS),
                (f"{rng.choice(VIEWS)}.__delitem__", rng.choice([index, few])),
                (f"{rng.choice(VIEWS)}.__reversed__",),
                ("items.__contains__", (value, box.get(value))),
            ],
        }[kind_of(box)]()
    )


VIEWS = ["keys", "values", "items"]


def kind_of(box):
    return type(box).__name__.replace("Key", "")


def contents(box):
    return list(box.items() if hasattr(box, "items") else box)


def outcome(box, path, *arguments):
    # Python's cache of attributes would keep fresh names alive, which looks like a leak.
    *view, name = map(sys.intern, path.split("."))
    try:
        result = getattr(getattr(box, view[0])() if view else box, name)(*arguments)
    except (ValueError, LookupError, NotImplementedError) as error:
        return type(error), str(error)
    except TypeError:
        return TypeError
    if isinstance(result, Iterable) and not isinstance(result, str | tuple):
        return result is box, contents(result)
    return result


def make(library, kind, values, key):
    if kind == "SortedDict":
        return library.SortedDict(key, zip(values, range(len(values)), strict=True))
    return getattr(library, kind)(values, key=key)


def split_and_join(rng, box):
    before = contents(box)
    index = rng.randint(0, len(box))
    low, high = box, box.split_at(index)
    assert (contents(low), contents(high)) == (before[:index], before[index:])
    if rng.random() < 0.5 and low and high and low.bisect_left(next(iter(high))) > 0:
        high.join(low)
    low.join(high)
    assert not high


KINDS = ["SortedList", "SortedSet", "SortedDict"]


@pytest.mark.parametrize("keys", KEYS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_call_gives_what_sortedcontainers_gives(kind, keys):
    draw, key = KEYS[keys]
    rng = random.Random(f"{kind} {keys}")
    for size, steps in [(0, 250), (300, 150), (6000 if keys == "int" else 0, 100)]:
        values = [draw(rng) for _ in range(size)]
        ours, theirs = (make(library, kind, values, key) for library in (quintet, sortedcontainers))
        for _ in range(steps):
            call = rng.choice(calls(rng, theirs, draw))
            if kind == "SortedList" and any(call[1:] == (odd,) for odd in STRANGERS):
                continue  # Which comparison raises first depends on the container's shape.
            assert outcome(ours, *call) == outcome(theirs, *call), call
            if rng.random() < 0.1:
                split_and_join(rng, ours)
                assert contents(ours) == contents(theirs)
        if kind == "SortedList":
            assert all(map(operator.is_, ours, theirs))
            assert repr(ours) == repr(theirs)
        for twin in (pickle.loads(pickle.dumps(ours)), copy.deepcopy(ours), copy.copy(ours)):
            assert (type(twin), twin.key, contents(twin)) == (type(ours), key, contents(theirs))


def test_a_list_keeps_the_order_of_values_whose_keys_tie():
    rng = random.Random(1)
    ours, theirs = (library.SortedList(key=len) for library in (quintet, sortedcontainers))
    for _ in range(600):
        call = rng.choice(calls(rng, theirs, text))
        assert outcome(ours, *call) == outcome(theirs, *call), call
    assert list(ours) == list(theirs)


class MischiefError(Exception):
    pass


def play_with_mischief(kind, key, seed):
    """Returns how many calls ended in each of the two errors."""
    rng = random.Random(seed)

    def draw(rng):
        return Rank(integer(rng))

    values = [draw(rng) for _ in range(200)]
    ours = make(quintet, kind, values, key)
    errors = {MischiefError: 0, RuntimeError: 0}

    def fail():
        raise MischiefError

    def after(comparisons, act):
        fuse = iter(range(comparisons))

        def mischief():
            if next(fuse, None) is None:
                Rank.mischief = None
                act()

        return mischief

    def refill():
        ours.clear()
        ours.join(make(quintet, kind, [draw(rng) for _ in range(200)], key))

    for _ in range(400):
        call = rng.choice(calls(rng, ours, draw))
        before = contents(ours)
        act = rng.choice([fail, fail, refill, lambda: ours.split_at(len(ours) // 2), ours.clear])
        Rank.mischief = after(rng.randrange(8), act)
        try:
            outcome(ours, *call)
        except (MischiefError, RuntimeError) as error:
            errors[type(error)] += 1
            if act is fail and "update" not in call[0] and not call[0].startswith("__i"):
                assert contents(ours) == before, call
        Rank.mischief = None
        numbers = [rank.number for rank in ours]
        assert numbers == sorted(numbers if kind == "SortedList" else set(numbers))
        assert len(numbers) == len(ours)
        if not ours:
            refill()
    return errors


@pytest.mark.parametrize("key", [None, lambda rank: (0, rank)])
@pytest.mark.parametrize("kind", KINDS)
def test_misbehaving_keys_end_in_exceptions_and_leak_nothing(kind, key):
    gc.collect()
    alive = Rank.alive
    assert min(play_with_mischief(kind, key, seed=1).values()) > 10
    gc.collect()
    assert Rank.alive == alive


@pytest.mark.parametrize("kind", KINDS)
def test_no_call_leaks_memory(kind):
    def blocks_after_play():
        rng = random.Random(2)
        box = make(quintet, kind, [], operator.neg)
        for _ in range(400):
            outcome(box, *rng.choice(calls(rng, box, integer)))
        del box
        gc.collect()
        return sys.getallocatedblocks()

    counts = [blocks_after_play() for _ in range(4)]
    assert counts[-1] - counts[-2] < 10
