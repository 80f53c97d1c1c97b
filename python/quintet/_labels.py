"""The coordinates and attributes of an xarray DataArray. Nothing here imports xarray."""

import importlib
import sys
from collections.abc import Hashable
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from quintet import _core
from quintet._encoding import Dtype, Encoding, markers_for

_MARKER_KEYS = ("_FillValue", "missing_value", "nodata")
_STORAGE_KEYS = ("scale_factor", "add_offset", "dtype", "rasterio_dtype", "_Unsigned")
_X_NAMES = ("x", "lon", "longitude", "easting")


class Labelled(Protocol):
    """How annotations name a DataArray."""

    @property
    def dims(self) -> tuple[Hashable, ...]: ...
    @property
    def coords(self) -> Any: ...


LabelledT = TypeVar("LabelledT", bound=Labelled)


def is_labelled(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("xarray"), "DataArray", ()))


def is_dataset(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("xarray"), "Dataset", ()))


class Labels:
    """The labels of one DataArray, whose `axes` hold a grid's rows and columns."""

    def __init__(self, array: Any, axes: tuple[int, ...], shape: tuple[int, int]) -> None:
        self._array, self._shape = array, shape
        self.dims = [array.dims[axis] for axis in axes]

    def encoding(self, dtype: Dtype, nodata: float | None) -> Encoding:
        """Only attributes count: what xarray has moved to `.encoding`, it has applied."""
        attrs = self._array.attrs
        markers = [value for key in _MARKER_KEYS for value in np.ravel(attrs.get(key, ()))]
        scale = _as_written(attrs.get("scale_factor", 1))
        offset = _as_written(attrs.get("add_offset", 0))
        if scale == 0 or not np.isfinite([scale, offset]).all():
            raise ValueError(
                f"a scale_factor of {scale} and add_offset of {offset} give no heights"
            )
        return Encoding(markers_for(dtype, [*markers, nodata]), scale, offset)

    def put_on(self, cells: object, *, depths: bool) -> Any:
        """A DataArray of `cells`. Depths are in real units, with NaN for no data."""
        result = self._array.copy(deep=False, data=cells)
        if depths:
            result.attrs = _for_depths(result.attrs)
            result.encoding = _for_depths(result.encoding)
        return result

    def require_same_grid(self, mask: "Labels") -> None:
        if self.dims == mask.dims[::-1] != mask.dims:
            raise ValueError(f"the mask has dimensions {mask.dims}; transpose it to {self.dims}")
        ours, theirs = self._centres(), mask._centres()
        for axis in (0, 1):
            if not ours[axis] or not theirs[axis]:
                ours[axis] = theirs[axis] = []
        if ours != theirs:
            _core.require_same_grid(self._placed("it", theirs), self._placed("the grid", ours))

    @cached_property
    def placement(self) -> _core.Placement:
        """Where the grid lies on the map."""
        centres = self._centres()
        if not all(centres):
            return _core.Placement(self._shape, "the grid")
        placement = self._placed("the grid", centres)
        systems = [c.attrs["crs_wkt"] for c in self._array.coords.values() if "crs_wkt" in c.attrs]
        if str(self.dims[0 if self._x_first else 1]).lower().startswith("lon"):
            placement.set_system(lambda x, y: (x, y), lambda x, y: (x, y), True)
        elif systems:
            _set_system(placement, systems[0])
        return placement

    @property
    def _x_first(self) -> bool:
        return str(self.dims[0]).lower() in _X_NAMES

    def _placed(self, title: str, centres: list[list[float]]) -> _core.Placement:
        placement = _core.Placement(self._shape, title)
        placement.set_centres(centres[0], centres[1], self._x_first)
        return placement

    def _centres(self) -> list[list[float]]:
        """The coordinates of the rows and of the columns; none where they give no cell size."""
        found = [
            self._array[dim] if dim in self._array.coords else np.empty(0) for dim in self.dims
        ]
        return [[]] * (2 - len(found)) + [
            np.asarray(axis, float).tolist() if axis.dtype.kind in "iuf" and axis.size > 1 else []
            for axis in found
        ]


def _set_system(placement: _core.Placement, wkt: str) -> None:
    try:
        pyproj = importlib.import_module("pyproj")
    except ImportError:
        return  # Points in the grid's own coordinates need no pyproj.
    system = pyproj.CRS(wkt)
    change = cache(lambda *systems: pyproj.Transformer.from_crs(*systems, always_xy=True))
    placement.set_system(
        lambda x, y: change("EPSG:4326", system).transform(x, y),
        lambda x, y: change(system, "EPSG:4326").transform(x, y),
        system.is_geographic,
    )


def _as_written(number: Any) -> float:
    """A float32 attribute of 0.1 means a tenth."""
    return float(str(np.ravel(number)[0]))


def _for_depths(entries: dict[str, Any]) -> dict[str, Any]:
    return {
        key: np.nan if key in _MARKER_KEYS else value
        for key, value in entries.items()
        if key not in _STORAGE_KEYS
    }
