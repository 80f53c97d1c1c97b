"""What an array's attributes say about its cells, and which of them a result keeps."""

import math
import numbers
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from quintet._arguments import refuse
from quintet._encoding import Dtype, Encoding

_MARKER_KEYS = ("_FillValue", "missing_value", "nodata")

# These say how the stored cells were packed and which of them are valid.
_STORAGE_KEYS = frozenset({
    "scale_factor", "add_offset", "scales", "offsets", "dtype", "rasterio_dtype", "_Unsigned",
    "valid_range", "valid_min", "valid_max", "unpacked_valid_range", "actual_range",
    "serializer", "filters", "codecs", "fill_value", "least_significant_digit",
})  # fmt: skip
_SCALING_KEYS = ("scale_factor", "add_offset", "scales", "offsets")
_NAME_KEYS = frozenset({"standard_name", "long_name", "NETCDF_VARNAME"})


def is_labelled(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("xarray"), "DataArray", ()))


def is_dataset(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("xarray"), "Dataset", ()))


def declared_encoding(array: Any, dtype: Dtype, nodata: float | None) -> Encoding:
    """What `array` itself declares about cells of `dtype`, with the caller's `nodata` added."""
    added = _numbers([nodata], "nodata")
    if added and dtype.kind == "f" and math.isfinite(added[0]):
        with np.errstate(over="ignore"):
            added = added if np.isfinite(dtype.type(added[0])) else ()
    if dtype.kind == "b":
        return Encoding(added)  # A comparison inherits the attributes of the heights.
    if not is_labelled(array):
        # RichDEM's arrays have `no_data`, and those of pysheds have `nodata`.
        own = [getattr(array, name, None) for name in ("no_data", "nodata")]
        return Encoding((*_numbers(own, "the array's nodata"), *added))

    # What xarray has moved from the attributes to `.encoding`, it has already applied.
    scale, offset = _packing(array, array.attrs)
    unsigned = str(array.attrs.get("_Unsigned", ""))
    return Encoding((*markers_of(array), *added), scale, offset, unsigned, *_valid_range(array))


def markers_of(array: Any) -> tuple[float, ...]:
    """The values that a DataArray's attributes declare to be no data."""
    found = (_numbers(np.ravel(array.attrs.get(key, ())), key) for key in _MARKER_KEYS)
    return sum(found, ())


def describe_decoded(array: Any) -> Any:
    """Relabels a new DataArray, whose cells are in real units with NaN for no data."""
    array.attrs, array.encoding = (
        {
            key: np.nan if key in _MARKER_KEYS else value
            for key, value in entries.items()
            if key not in _STORAGE_KEYS | _NAME_KEYS and not str(key).startswith("STATISTICS_")
        }
        for entries in (array.attrs, array.encoding)
    )
    return array


def describe_floating(array: Any) -> Any:
    """Relabels a new DataArray, whose stored cells become floating point with NaN for gaps."""
    scaling = {key: array.attrs[key] for key in _SCALING_KEYS if key in array.attrs}
    describe_decoded(array).attrs.update(scaling)
    return array


def describe_depths(array: Any) -> Any:
    """Relabels a new DataArray of depths, which has the labels of the heights."""
    array.name = None if array.name is None else "depth"
    return describe_decoded(array)


def describe_product(array: Any, name: str, nodata: float) -> Any:
    """Relabels a new DataArray that has the labels of the heights, and another meaning."""
    array = describe_decoded(array)
    for entries in (array.attrs, array.encoding):
        for key in (*_MARKER_KEYS, "units"):
            entries.pop(key, None)
    array.attrs["_FillValue"] = array.dtype.type(nodata)
    array.name = name
    return array


def _numbers(values: Any, name: str) -> tuple[float, ...]:
    """`values` as Python's numbers, without those that no cell can equal."""
    found: list[float] = []
    for value in values:
        if value is None:
            continue
        number: Any = value.item() if getattr(value, "size", None) == 1 else value
        if not issubclass(type(number), numbers.Real):
            refuse(name, "a number", value)
        if abs(number) <= sys.float_info.max or abs(number) == math.inf:
            found.append(int(number) if isinstance(number, numbers.Integral) else float(number))
    return tuple(found)


def _packing(array: Any, entries: Mapping[str, Any]) -> tuple[float, float]:
    """The scale and offset among `entries`, which are the array's attributes or its encoding."""
    scale = _of_band(array, entries.get("scale_factor", entries.get("scales", 1)))
    offset = _of_band(array, entries.get("add_offset", entries.get("offsets", 0)))
    if scale == 0 or not np.isfinite([scale, offset]).all():
        raise ValueError(f"a scale_factor of {scale} and add_offset of {offset} give no heights")
    return scale, offset


def _of_band(array: Any, given: Any) -> float:
    """Where a file's bands differ, rioxarray lists a value for each, and numbers them from 1."""
    values, index = np.ravel(given), 0
    if len(set(values)) > 1:
        band = np.ravel(array.coords["band"]).tolist() if "band" in array.coords else []
        if len(band) != 1 or band[0] not in range(1, len(values) + 1):
            raise ValueError(
                "the bands differ in scale or offset, and the grid does not say which band it is; "
                "keep its band coordinate, or open it with mask_and_scale=True"
            )
        index = int(band[0]) - 1
    return float(str(values[index]))  # A float32 attribute of 0.1 means a tenth.


def _valid_range(array: Any) -> tuple[tuple[float, ...], bool]:
    """CF's limits for the cells as the array holds them, and whether they are floating point."""
    attrs, encoding = array.attrs, array.encoding
    given = list(np.ravel(attrs.get("valid_range", ())))
    if len(given) != 2:
        given = [np.ravel(attrs.get(key, np.nan))[0] for key in ("valid_min", "valid_max")]
    limits, floating = [-math.inf, math.inf], False
    for side, limit in enumerate(given):
        if limit.dtype.kind not in "iuf" or not np.isfinite(limit):
            continue
        if limit.dtype.kind == "i" and str(encoding.get("_Unsigned")).lower() == "true":
            limit = limit.view(f"u{limit.itemsize}")
        limits[side] = limit.item()
        # rioxarray reads every limit as floating point, whatever the file has.
        whole = "rasterio_dtype" in encoding and limit == np.rint(limit)
        floating |= limit.dtype.kind == "f" and not whole
    if limits == [-math.inf, math.inf]:
        return (), False

    # xarray unpacks the cells but leaves the limits as the file has them.
    scale, offset = _packing(array, encoding)
    if (scale, offset) == (1, 0) or _packing(array, attrs) != (1, 0):
        return tuple(limits), floating
    packed = np.dtype(encoding.get("dtype", float)).kind in "iu"
    if not (packed and floating):
        limits = sorted(limit * scale + offset for limit in limits)
    rounding = abs(scale) / 2 if packed else 0
    return (limits[0] - rounding, limits[1] + rounding), True
