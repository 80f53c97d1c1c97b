"""SortedList, SortedSet and SortedDict against sortedcontainers."""

import gc
import random
import statistics
import string
from collections.abc import Callable
from functools import partial
from typing import Any

import sortedcontainers

import quintet
from harness import require, row, table, timed

SIZE = 1_000_000
PROBES = 200_000
ROUNDS = 3  # For the work that changes nothing, and so can be repeated.
WORK = ("add", "in", "bisect", "index by position", "remove")

KEYS: dict[str, Callable[[random.Random], Any]] = {
    "int": lambda rng: rng.getrandbits(60),
    "str": lambda rng: "".join(rng.choices(string.ascii_lowercase, k=12)),
    "tuple": lambda rng: (rng.randrange(1000), rng.getrandbits(30)),
}


# Each loop is written out as a user would write it, so the interpreter's share is in the time.
def add(box: Any, keys: list[Any]) -> int:
    if hasattr(box, "add"):
        for key in keys:
            box.add(key)
    else:
        for key in keys:
            box[key] = None
    return len(box)


def contains(box: Any, keys: list[Any]) -> int:
    found = 0
    for key in keys:
        found += key in box
    return found


def bisect(box: Any, keys: list[Any]) -> int:
    total = 0
    for key in keys:
        total += box.bisect_left(key)
    return total


def index(box: Any, positions: list[int]) -> Any:
    keys = box if hasattr(box, "add") else box.keys()
    for position in positions:
        key = keys[position]
    return key


def remove(box: Any, keys: list[Any]) -> int:
    if hasattr(box, "remove"):
        for key in keys:
            box.remove(key)
    else:
        for key in keys:
            del box[key]
    return len(box)


def compare(container: str, kind: str) -> None:
    rng = random.Random(1)
    keys = list(dict.fromkeys(KEYS[kind](rng) for _ in range(SIZE)))
    probes = rng.sample(keys, PROBES)
    positions = rng.sample(range(len(keys)), PROBES)
    boxes = [getattr(library, container)() for library in (quintet, sortedcontainers)]
    loops = (add, contains, bisect, index, remove)
    for work, loop, given in zip(
        WORK, loops, (keys, probes, probes, positions, probes), strict=True
    ):
        rounds = 1 if loop in (add, remove) else ROUNDS
        runs = [timed(partial(loop, box, given)) for box in boxes * rounds]
        require(len({answer for _, answer in runs}) == 1, "both libraries give one answer")
        ours, theirs = (statistics.median(run[0] for run in runs[side::2]) for side in (0, 1))
        each = (f"{seconds / len(given) * 1e9:.0f} ns" for seconds in (ours, theirs))
        row(container, kind, work, *each, f"{theirs / ours:.1f}×")


def against_sortedcontainers(cases: list[tuple[str, str]]) -> None:
    title = "Sorted containers of 1M random keys, time for each call"
    table(title, "Container", "Keys", "Work", "Quintet", "sortedcontainers", "Speed-up")
    gc.disable()  # As timeit does: a collection would land on either side by chance.
    for container, kind in cases:
        compare(container, kind)
    gc.enable()


def lists() -> None:
    against_sortedcontainers([("SortedList", kind) for kind in KEYS])


def sets_and_dicts() -> None:
    against_sortedcontainers([("SortedSet", "int"), ("SortedDict", "int")])
