"""Where an xarray DataArray lies on the map, by its coordinates. Nothing here imports xarray."""

import importlib
from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar

import numpy as np

from quintet import _core
from quintet._attributes import describe_depths


class Labelled(Protocol):
    """How annotations name a DataArray."""

    @property
    def dims(self) -> tuple[Hashable, ...]: ...
    @property
    def coords(self) -> Any: ...


LabelledT = TypeVar("LabelledT", bound=Labelled)


class Labels:
    """The labels of one DataArray, whose `axes` hold a grid's rows and columns."""

    def __init__(self, array: Any, axes: tuple[int, ...], shape: tuple[int, int]) -> None:
        self._array, self._shape = array, shape
        self.dims = [array.dims[axis] for axis in axes]

    def put_on(self, cells: object, *, depths: bool) -> Any:
        """A DataArray of `cells`, with these labels."""
        result = self._array.copy(deep=False, data=cells)
        return describe_depths(result) if depths else result

    def require_same_grid(self, mask: "Labels") -> None:
        if self.dims == mask.dims[::-1] != mask.dims:
            raise ValueError(f"the mask has dimensions {mask.dims}; transpose it to {self.dims}")
        if self._rotated_transform() or mask._rotated_transform():
            _core.require_same_grid(mask._placement("it"), self.on_map)
            return
        ours, theirs = self._centres(), mask._centres()
        for axis in (0, 1):
            if not ours[axis] or not theirs[axis]:
                ours[axis] = theirs[axis] = []
        if ours != theirs:
            _core.require_same_grid(self._centred("it", theirs), self._centred("the grid", ours))

    @cached_property
    def on_map(self) -> _core.Placement:
        """The grid's placement for points in its own coordinates."""
        return self._placement("the grid")

    @cached_property
    def on_globe(self) -> _core.Placement:
        """The grid's placement for longitudes and latitudes, which may need pyproj."""
        placement = self._placement("the grid")
        x_dim = self.dims[0 if self._transposed else -1]
        wkt = self._grid_mapping("crs_wkt")
        if str(x_dim).lower().startswith("lon") or (not wkt and self._axis(x_dim).is_geographic):
            placement.set_system(lambda x, y: (x, y), lambda x, y: (x, y), True)
        elif wkt:
            _set_system(placement, wkt)
        return placement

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
        attrs = self._array[dim].attrs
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


def _set_system(placement: _core.Placement, wkt: str) -> None:
    pyproj = importlib.import_module("pyproj")
    system = pyproj.CRS(wkt)
    # PROJ relates no other planet to WGS 84, so that body's own degrees are tried next.
    for degrees in ("EPSG:4326", system.geodetic_crs):
        try:
            change = pyproj.Transformer.from_crs(degrees, system, always_xy=True).transform
        except pyproj.exceptions.ProjError:
            continue
        placement.set_system(change, partial(change, direction="INVERSE"), system.is_geographic)
        return
