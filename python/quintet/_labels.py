"""Where an xarray DataArray lies on the map, by its coordinates. Nothing here imports xarray."""

import math
from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar

import numpy as np

from quintet import _core
from quintet._attributes import describe_depths, describe_floating
from quintet._diagnostics import optional_module


class Labelled(Protocol):
    """How annotations name a DataArray."""

    @property
    def dims(self) -> tuple[Hashable, ...]: ...
    @property
    def coords(self) -> Any: ...


_WGS84_DEGREES = (math.pi / 180, 6378137.0, 1 / 298.257223563)

LabelledT = TypeVar("LabelledT", bound=Labelled)


class Labels:
    """The labels of one DataArray, whose `dims` hold a grid's rows and columns."""

    def __init__(self, array: Any, dims: list[Hashable], shape: tuple[int, int]) -> None:
        self._array, self.dims, self._shape = array, dims, shape

    def put_on(self, cells: object, *, depths: bool) -> Any:
        """A DataArray of `cells`, with these labels."""
        result = self._array.copy(deep=False, data=cells)
        return describe_depths(result) if depths else result

    def frame(self) -> "Labels":
        """These labels without the cells."""
        return Labels(self._array.coords.to_dataset(), self.dims, self._shape)

    def for_floating_point(self) -> "Labels":
        """These labels for the same heights as floating point, with NaN for no data."""
        return Labels(describe_floating(self._array.copy(deep=False)), self.dims, self._shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return Labels, (self._array, self.dims, self._shape)

    def require_same_grid(self, layer: "Labels", role: str) -> None:
        """The message calls the layer by its `role`, such as "mask"."""
        if self.dims == layer.dims[::-1] != layer.dims:
            raise ValueError(f"the {role} has dimensions {layer.dims}; transpose it to {self.dims}")
        if self._rotated_transform() or layer._rotated_transform():
            _core.require_same_grid(layer._placement("it"), self.on_map, role)
            return
        ours, theirs = self._centres(), layer._centres()
        for axis in (0, 1):
            if not ours[axis] or not theirs[axis]:
                ours[axis] = theirs[axis] = []
        if ours != theirs:
            _core.require_same_grid(
                self._centred("it", theirs), self._centred("the grid", ours), role
            )

    @cached_property
    def on_map(self) -> _core.Placement:
        """The grid's placement for points in its own coordinates."""
        return self._placement("the grid")

    @cached_property
    def on_globe(self) -> _core.Placement:
        """The grid's placement for longitudes and latitudes, which may need pyproj."""
        return self._with_system(self._placement("the grid"))

    @cached_property
    def placement(self) -> _core.Placement:
        """As `on_globe`, but by one geotransform where the cells are evenly spaced."""
        if not (transform := self._even_transform()):
            return self.on_globe
        placement = _core.Placement(self._shape, "the grid")
        placement.set_transform(transform)
        return self._with_system(placement)

    @property
    def crs(self) -> str | None:
        return self._grid_mapping("crs_wkt") or None

    @property
    def height_unit(self) -> str:
        return str(self._array.attrs.get("units", ""))

    def require_even_spacing(self) -> None:
        if all(self._centres()) and not self._even_transform():
            raise ValueError(
                "sizes on the ground need evenly spaced coordinates; resample the grid first"
            )

    def map_units(self) -> tuple[float, float, float]:
        """The metres or radians in a unit of x, and the ellipsoid's radius and flattening."""
        if not self.crs:
            return _WGS84_DEGREES if self._is_in_degrees else (1, 0, 0)
        system = _pyproj().CRS(self.crs)
        unit = system.axis_info[0].unit_conversion_factor
        if not (body := system.ellipsoid):
            return unit, 0, 0
        return unit, body.semi_major_metre, body.inverse_flattening and 1 / body.inverse_flattening

    @property
    def _is_in_degrees(self) -> bool:
        x_dim = self.dims[0 if self._transposed else -1]
        named_so = str(x_dim).lower().startswith("lon")
        return named_so or (not self.crs and self._axis(x_dim).is_geographic)

    def _with_system(self, placement: _core.Placement) -> _core.Placement:
        if self._is_in_degrees:
            placement.set_system(lambda x, y: (x, y), lambda x, y: (x, y), True)
        elif self.crs:
            _set_system(placement, self.crs)
        return placement

    def _even_transform(self) -> list[float] | None:
        """The geotransform of the cells, if they are evenly spaced.

        A rounded size would break ties between equal slopes, so the file's own is kept if it fits.
        """
        stored = [float(term) for term in self._grid_mapping("GeoTransform").split()]
        if not all(centres := self._centres()):
            fitted = self._rotated_transform()
            if fitted and len(stored) == 6:
                return [_kept(term, [own], 1e-9) for term, own in zip(fitted, stored, strict=True)]
            return fitted
        sizes = stored[1::4]
        starts, steps = [], []
        for dim, along in zip(self.dims, map(np.array, centres), strict=True):
            step = (along[-1] - along[0]) / (len(along) - 1)
            blur = 2 * float(np.spacing(np.abs(np.asarray(self._array[dim])).max()))
            if np.abs(along - along[0] - step * np.arange(len(along))).max() > max(
                abs(step) / 100, blur
            ):
                return None
            sizes.append(step := _kept(step, sizes, max(1e-9, blur / abs(along[-1] - along[0]))))
            starts.append(_kept(along[0] - step / 2, stored[::3], 1e-13))
            steps.append(step)
        if self._transposed:
            return [starts[0], 0, steps[0], starts[1], steps[1], 0]
        return [starts[1], steps[1], 0, starts[0], 0, steps[0]]

    def _placement(self, title: str) -> _core.Placement:
        if all(centres := self._centres()):
            return self._centred(title, centres)
        placement = _core.Placement(self._shape, title)
        if transform := self._rotated_transform():
            placement.set_transform(transform)
        return placement

    def _centred(self, title: str, centres: list[list[float]]) -> _core.Placement:
        placement = _core.Placement(self._shape, title)
        placement.set_centres(centres[0], centres[1], self._transposed)
        return placement

    @cached_property
    def _transposed(self) -> bool:
        return _core.is_transposed(self._axis(self.dims[0]), self._axis(self.dims[-1]))

    def _axis(self, dim: Hashable) -> _core.Axis:
        attrs = self._array[dim].attrs if dim in self._array.coords else {}
        units, axis, name = (str(attrs.get(key, "")) for key in ("units", "axis", "standard_name"))
        return _core.Axis(str(dim), units, axis, name)

    def _grid_mapping(self, key: str) -> str:
        """An attribute of the coordinate in which rioxarray keeps the georeferencing, or ""."""
        return next((str(c.attrs[key]) for c in self._array.coords.values() if key in c.attrs), "")

    def _centres(self) -> list[list[float]]:
        """The coordinates of the rows and of the columns; none where they give no cell size."""
        found: list[list[float]] = [[], []]
        terms = self._grid_mapping("GeoTransform").split()
        for axis, dim in enumerate(self.dims, start=2 - len(self.dims)):
            if dim not in self._array.coords or self._array[dim].dtype.kind not in "iuf":
                continue
            centres = np.asarray(self._array[dim], float).tolist()
            if len(centres) == 1 and len(terms) == 6:
                # A lone row or column has no spacing, so the transform supplies its neighbour.
                centres.append(centres[0] + float(terms[5 if axis == self._transposed else 1]))
            found[axis] = centres if len(centres) > 1 else []
        return found

    def _rotated_transform(self) -> list[float] | None:
        """The geotransform that fits the two-dimensional `xc` and `yc`, if one does.

        rioxarray gives a rotated raster those. Unlike its stored transform, they survive slicing.
        """
        coords, (rows, columns) = self._array.coords, self._shape
        if min(rows, columns) < 2 or not all(
            name in coords and set(coords[name].dims) == set(self.dims) for name in ("xc", "yc")
        ):
            return None
        terms: list[float] = []
        for name in ("xc", "yc"):
            centres = coords[name].transpose(*self.dims)[[0, rows // 2, -1], [0, columns // 2, -1]]
            known = np.asarray(centres, float)
            across = (known[0, 2] - known[0, 0]) / (columns - 1)
            down = (known[2, 0] - known[0, 0]) / (rows - 1)
            fitted = known[0, 0] + np.add.outer(
                down * np.array([0, rows // 2, rows - 1]),
                across * np.array([0, columns // 2, columns - 1]),
            )
            if not np.allclose(known, fitted, rtol=0, atol=np.hypot(across, down) / 100):
                return None
            terms += [known[0, 0] - (across + down) / 2, across, down]
        return terms


def _kept(fitted: float, known: list[float], tolerance: float) -> float:
    """`fitted`, with the size of the first of `known` that is within a relative `tolerance`."""
    close = (size for size in known if math.isclose(abs(size), abs(fitted), rel_tol=tolerance))
    return math.copysign(next(close, fitted), fitted)


def _pyproj() -> Any:
    return optional_module("pyproj", "a grid's coordinate system")


def _set_system(placement: _core.Placement, wkt: str) -> None:
    pyproj = _pyproj()
    system = pyproj.CRS(wkt)
    # PROJ relates no other planet to WGS 84, so that body's own degrees are tried next.
    for degrees in ("EPSG:4326", system.geodetic_crs):
        try:
            change = pyproj.Transformer.from_crs(degrees, system, always_xy=True).transform
        except pyproj.exceptions.ProjError:
            continue
        placement.set_system(change, partial(change, direction="INVERSE"), system.is_geographic)
        return
