"""What the stored cells of a grid mean."""

import math
import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from quintet._arguments import refuse

Array: TypeAlias = NDArray[Any]
Dtype: TypeAlias = np.dtype[Any]


@dataclass(frozen=True)
class Encoding:
    markers: tuple[float, ...] = ()
    """The values, besides NaN, that mean no data. Results use the first."""
    scale: float = 1.0
    offset: float = 0.0

    def missing(self, cells: Array) -> NDArray[np.bool_]:
        """Where `cells`, which may be a masked array, have no data."""
        data = np.asarray(cells)
        missing: NDArray[np.bool_] = np.isnan(data) | np.ma.getmask(cells)
        for marker in self.markers:
            missing |= data == data.dtype.type(marker)
        return missing


def engine_type(dtype: Dtype) -> Dtype:
    """The type in which the engine takes cells of `dtype`."""
    if dtype.kind not in "biuf":
        raise ValueError(f"a grid holds real numbers, but this one holds {dtype}")
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return np.dtype(f"{'i' if dtype.kind == 'i' else 'u'}{dtype.itemsize}")


def markers_for(dtype: Dtype, values: Iterable[object]) -> tuple[float, ...]:
    """`values` as cells of `dtype` store them. One that does not fit the type marks no cell."""
    stored = (_stored(dtype, value) for value in values if value is not None)
    return tuple(dict.fromkeys(marker for marker in stored if marker is not None))


def _stored(dtype: Dtype, value: Any) -> float | None:
    number: Any = value.item() if getattr(value, "size", None) == 1 else value
    if not issubclass(type(number), numbers.Real):
        refuse("nodata", "a number", value)
    if dtype.kind == "f":
        if not abs(number) <= np.finfo(float).max.item():
            return float(number) if abs(number) == math.inf else None
        with np.errstate(over="ignore"):
            rounded = float(dtype.type(number))
        return rounded if math.isfinite(rounded) else None
    low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    return int(number) if low <= number <= high and number == int(number) else None
