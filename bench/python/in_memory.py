"""`quintet.fill` against the C++ library, and against other Python packages."""

import importlib
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import quintet
from harness import Heights, duration, fractal, require, row, table, timed


def against_cpp() -> None:
    with fractal(4000) as (heights, fill_in_cpp):
        rounds = [(timed(lambda: quintet.fill(heights))[0], fill_in_cpp()) for _ in range(41)]
    ours, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
    table("Fill, 4000² float32, all cores", "quintet.fill", "C++", "Ratio")
    row(duration(ours), duration(theirs), f"{ours / theirs:.3f}")


# Each of these prepares a peer's input, and returns the call that is timed.


def scikit_image(module: Any, heights: Heights) -> Callable[[], Any]:
    seed = heights.copy()
    seed[1:-1, 1:-1] = heights.max()
    return partial(module.reconstruction, seed, heights, method="erosion")


def topotoolbox(module: Any, heights: Heights) -> Callable[[], Any]:
    grid = module.GridObject()
    grid.z = heights.copy()
    return lambda: grid.fillsinks().z


def richdem(module: Any, heights: Heights) -> Callable[[], Any]:
    grid = module.rdarray(heights.copy(), no_data=-9999, geotransform=[0, 1, 0, 0, 0, -1])
    fill = getattr(module, "fill_depressions", None) or module.FillDepressions
    return partial(fill, grid)


PEERS = [
    ("scikit-image `reconstruction`", "skimage.morphology", scikit_image),
    ("topotoolbox `fillsinks`", "topotoolbox", topotoolbox),
    ("richdem2 `FillDepressions`", "richdem", richdem),
]


def against_peers() -> None:
    with fractal(2000) as (heights, _):
        levels = quintet.fill(heights)
    fill = partial(quintet.fill, heights, threads=1)
    ours = statistics.median(timed(fill)[0] for _ in range(9))
    table("Fill, 2000² float32, one thread", "Peer", "Its time", "quintet.fill", "Ratio")
    for name, module, prepare in PEERS:
        try:
            work = prepare(importlib.import_module(module), heights)
        except ImportError:
            row(name, "not installed", "", "")
            continue
        runs = [timed(work) for _ in range(3)]
        require(np.array_equal(runs[0][1], levels), f"{name} gives the same levels")
        theirs = statistics.median(seconds for seconds, _ in runs)
        row(name, duration(theirs), duration(ours), f"{theirs / ours:.1f}×")
