"""Five classic problems, solved exactly and at real size.

Each function has the name and the options of a `quintet` command. Bad input raises ValueError.
All release the GIL, and Ctrl-C interrupts them. For rasters beyond memory see `quintet.dask`.

>>> import quintet
>>> quintet.swim([[0, 2], [1, 3]]).level
3
"""

import importlib
from typing import TYPE_CHECKING

from quintet import _core
from quintet._diagnostics import LimitError
from quintet._drain import drain
from quintet._drain_options import DrainResult
from quintet._flood import fill, flood
from quintet._generate import generate
from quintet._hollows import HollowsResult, RainResult, hollows, rain
from quintet._reasons import Shown, show
from quintet._slide import PlayResult, SlideResult, slide
from quintet._sorted_dict import SortedDict, SortedItemsView, SortedKeysView, SortedValuesView
from quintet._sorted_list import SortedKeyList, SortedList, SortedListWithKey
from quintet._sorted_set import SortedSet
from quintet._split import Relink, SplitResult, split
from quintet._swap import Obstacle, SwapResult, swap
from quintet._swim import PairsResult, SwimResult, swim
from quintet._symbol import symbol
from quintet._table import Table

__version__: str = _core.version
__all__ = [
    "DrainResult",
    "HollowsResult",
    "LimitError",
    "Obstacle",
    "PairsResult",
    "PlayResult",
    "RainResult",
    "Relink",
    "Shown",
    "SlideResult",
    "SortedDict",
    "SortedItemsView",
    "SortedKeyList",
    "SortedKeysView",
    "SortedList",
    "SortedListWithKey",
    "SortedSet",
    "SortedValuesView",
    "SplitResult",
    "SwapResult",
    "SwimResult",
    "Table",
    "drain",
    "fill",
    "flood",
    "generate",
    "hollows",
    "rain",
    "show",
    "slide",
    "split",
    "swap",
    "swim",
    "symbol",
]

if TYPE_CHECKING:
    from quintet import dask as dask
else:

    def __getattr__(name: str) -> object:
        """Imports `quintet.dask`, and with it Dask, only when it is used."""
        if name == "dask":
            return importlib.import_module("quintet.dask")
        raise AttributeError(f"module 'quintet' has no attribute {name!r}")
