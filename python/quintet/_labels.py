"""The coordinates and attributes of an xarray DataArray. Nothing here imports xarray."""

import importlib
import sys
from collections.abc import Hashable
from typing import Any, Protocol, TypeVar

import numpy as np

from quintet._encoding import Array, Dtype, Encoding, markers_for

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
    """Those of one DataArray, whose `axes` hold a grid's rows and columns."""

    def __init__(self, array: Any, axes: tuple[int, ...]) -> None:
        self._array = array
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
        for our_dim, their_dim in zip(self.dims, mask.dims, strict=False):
            ours, theirs = self._centres(our_dim), mask._centres(their_dim)
            if ours is None or theirs is None:
                continue
            if np.abs(ours - theirs).max() > np.abs(np.diff(ours)).min() / 100:
                raise ValueError(
                    f"the mask is on another grid: its {their_dim} runs from {theirs[0]:.10g} to "
                    f"{theirs[-1]:.10g}, not from {ours[0]:.10g} to {ours[-1]:.10g}; "
                    "resample it first"
                )

    def cell_under(self, x: float, y: float, *, lonlat: bool) -> tuple[int, int]:
        """The cell that covers a point of the map."""
        x_first = str(self.dims[0]).lower() in _X_NAMES
        y_dim, x_dim = self.dims[0 - x_first], self.dims[x_first - 1]
        xs, ys = self._centres(x_dim), self._centres(y_dim)
        if xs is None or ys is None or len(self.dims) < 2:
            raise ValueError(NO_COORDINATES)
        point = f"{'lonlat' if lonlat else 'xy'}:{x:.10g},{y:.10g}"
        periodic = lonlat
        if lonlat and not str(x_dim).lower().startswith("lon"):
            x, y, periodic = self._from_lonlat(x, y)
        row = _index_under(ys, y)
        for turn in (0, 360, -360) if periodic else (0,):
            column = _index_under(xs, x + turn)
            if row is not None and column is not None:
                return (column, row) if x_first else (row, column)
        raise ValueError(
            f"{point} is outside the grid, whose cell centres have x {xs.min():.10g} to "
            f"{xs.max():.10g} and y {ys.min():.10g} to {ys.max():.10g}"
        )

    def _centres(self, dim: Hashable) -> Array | None:
        centres = self._array[dim]  # Counts from 0 where there are no coordinates.
        if dim not in self._array.coords or centres.dtype.kind not in "iuf" or centres.size < 2:
            return None
        return np.asarray(centres, dtype=float)

    def _from_lonlat(self, lon: float, lat: float) -> tuple[float, float, bool]:
        """A point in the grid's own coordinates, and whether those are degrees too."""
        systems = [c.attrs["crs_wkt"] for c in self._array.coords.values() if "crs_wkt" in c.attrs]
        if not systems:
            raise ValueError(
                "the grid names no coordinate system, so longitudes mean nothing on it; "
                "give xy: or cell: points"
            )
        pyproj = importlib.import_module("pyproj")
        system = pyproj.CRS(systems[0])
        x, y = pyproj.Transformer.from_crs("EPSG:4326", system, always_xy=True).transform(lon, lat)
        return x, y, system.is_geographic


NO_COORDINATES = "the grid has no map coordinates; give points as rows and columns, as in cell:0,0"


def _as_written(number: Any) -> float:
    """A float32 attribute of 0.1 means a tenth."""
    return float(str(np.ravel(number)[0]))


def _for_depths(entries: dict[str, Any]) -> dict[str, Any]:
    return {
        key: np.nan if key in _MARKER_KEYS else value
        for key, value in entries.items()
        if key not in _STORAGE_KEYS
    }


def _index_under(centres: Array, place: float) -> int | None:
    """A place between two cells belongs to the later one, and one on the outline is inside."""
    if centres[0] > centres[-1]:
        centres, place = -centres, -place
    steps = np.diff(centres)
    if not (steps > 0).all():
        raise ValueError("the grid's coordinates are out of order; sort it by them first")
    rounding = steps.min() * 1e-7
    if not -steps[0] / 2 - rounding <= place - centres[0]:
        return None
    if not place - centres[-1] <= steps[-1] / 2 + rounding:
        return None
    return int(np.searchsorted(centres[:-1] + steps / 2, place + rounding, side="right"))
