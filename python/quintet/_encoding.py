"""What the stored cells of a grid mean."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from quintet import _core

Array: TypeAlias = NDArray[Any]
Dtype: TypeAlias = np.dtype[Any]


@dataclass(frozen=True)
class Encoding:
    """What is declared about a grid's cells, in a form that Dask can send to its workers."""

    markers: tuple[float, ...] = ()
    """The values, besides NaN, that mean no data. Results use the first that fits the type."""
    scale: float = 1.0
    offset: float = 0.0
    unsigned: str = ""
    """CF's `_Unsigned`."""
    valid_range: tuple[float, ...] = ()
    limits_are_floating: bool = False

    def meaning(self, dtype: Dtype) -> _core.CellMeaning:
        return _core.CellMeaning(
            engine_type(dtype).name,
            dtype.name == "float16",
            self.unsigned,
            self.markers,
            self.valid_range,
            self.limits_are_floating,
            self.scale,
            self.offset,
        )


def is_lazy(value: object) -> bool:
    return hasattr(value, "__dask_graph__") and hasattr(value, "map_blocks")


def engine_type(dtype: Dtype) -> Dtype:
    """The type in which the engine takes cells of `dtype`."""
    if dtype.kind not in "biuf":
        raise ValueError(f"a grid holds real numbers, but this one holds {dtype}")
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return np.dtype(f"{'i' if dtype.kind == 'i' else 'u'}{dtype.itemsize}")
