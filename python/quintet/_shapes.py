"""Between GeoJSON's shapes and a grid's cells. rasterio reprojects, rasterises and traces them."""

import inspect
import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from quintet import _core
from quintet._arguments import refuse
from quintet._diagnostics import optional_module
from quintet._encoding import Array
from quintet._grid import Grid
from quintet._table import GeoJson

_KINDS = ("Point", "LineString", "Polygon")
"""In the order of the three lists that make up a shape in the extension."""


def is_shapes(value: object) -> bool:
    is_geojson = isinstance(value, Mapping) and "type" in value
    # `hasattr` would have a GeoDataFrame convert all of its rows.
    return is_geojson or inspect.getattr_static(value, "__geo_interface__", None) is not None


def read_shapes(
    grid: Grid, given: Any, option: str, field: str | None = None, *, may_miss: bool = False
) -> _core.Shapes:
    """The shapes in grid coordinates, each with its value of `field`.

    They are in the system that their `crs` names, and else in the grid's own.
    """
    if not is_shapes(given):
        refuse(option, "shapes: GeoJSON, or an object with __geo_interface__", given)
    system = getattr(given, "crs", None)
    collection = getattr(given, "__geo_interface__", given)
    shapes, values = [], []
    try:
        system = system or (collection.get("crs") or {}).get("properties", {}).get("name")
        for geometry, properties in _features(collection):
            if system and grid.crs:
                geometry = _rasterio("warp").transform_geom(system, grid.crs, geometry)
            parts: Any = ([], [], [])
            _add_parts(geometry, parts)
            if any(parts):
                shapes.append(parts)
                values.append(_field_value(properties, field, option) if field else None)
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"{option}: the shapes are not well-formed GeoJSON: {error!r}") from None
    return _core.Shapes(shapes, field or "", values, grid.placement, option, may_miss)


def _features(item: Any) -> Iterator[tuple[Any, Any]]:
    """The geometry and the properties of each feature that has a geometry."""
    if item["type"] == "FeatureCollection":
        for feature in item["features"]:
            yield from _features(feature)
    elif item["type"] != "Feature":
        yield item, {}
    elif geometry := item["geometry"]:
        yield getattr(geometry, "__geo_interface__", geometry), item.get("properties") or {}


def _field_value(properties: Mapping[str, Any], field: str, option: str) -> float | str | None:
    if field not in properties:
        raise ValueError(f"{option}: a shape has no field {field!r}; it has {list(properties)}")
    value = properties[field]
    if value is None:
        return None
    return float(value) if isinstance(value, numbers.Real) else str(value)


def _add_parts(geometry: Any, parts: Any) -> None:
    if geometry["type"] == "GeometryCollection":
        for member in geometry["geometries"]:
            _add_parts(member, parts)
        return
    kind = geometry["type"].removeprefix("Multi").replace("LinearRing", "LineString")
    depth = {name: depth for depth, name in enumerate(_KINDS)}[kind]
    given = geometry["coordinates"]
    members = given if geometry["type"].startswith("Multi") else [given]
    parts[depth].extend(_flat(member, depth) for member in members if len(member))


def _flat(coordinates: Any, depth: int) -> Any:
    """The same nesting of positions, without their heights, and with each ring closed."""
    if depth == 0:
        return float(coordinates[0]), float(coordinates[1])
    items = [_flat(item, depth - 1) for item in coordinates]
    return [ring + ring[:1] * (ring[0] != ring[-1]) for ring in items] if depth == 2 else items


def rasterize(parts: Any, all_touched: bool, cells: Array) -> None:
    """GDAL's rasteriser, in the form in which the extension calls it."""
    shapes = [
        {"type": kind, "coordinates": _padded(member, kind)}
        for kind, members in zip(_KINDS, parts, strict=True)
        for member in members
    ]
    cells |= _rasterio("features").rasterize(
        shapes, cells.shape, all_touched=all_touched, dtype=np.uint8
    )


def _padded(coordinates: Any, kind: str) -> Any:
    """Repeats a last position, since rasterio skips lines and rings that have too few."""
    if kind == "Point":
        return coordinates
    if kind == "LineString":
        return coordinates + coordinates[-1:] * (2 - len(coordinates))
    return [ring + ring[-1:] * (4 - len(ring)) for ring in coordinates]


def on_map(grid: Grid, kind: str, coordinates: Any) -> GeoJson:
    """A shape of GeoJSON's `kind`, from grid coordinates to the grid's map coordinates."""
    parts: Any = ([], [], [])
    many, index = kind.startswith("Multi"), _KINDS.index(kind.removeprefix("Multi"))
    parts[index].extend(coordinates if many else [coordinates])
    placed = _core.onto_map(parts, grid.placement)[index]
    return {"type": kind, "coordinates": placed if many else placed[0]}


def traced(labels: Array, count: int, grid: Grid) -> Callable[[], Sequence[GeoJson | None]]:
    """For a `Table`: what traces the cells of each label from 1 to `count`, when it is called."""
    return partial(_outlines, labels.astype(np.int32), count, grid.frame())


def _outlines(labels: Array, count: int, grid: Grid) -> list[GeoJson | None]:
    polygons: list[list[Any]] = [[] for _ in range(count)]
    for shape, label in _rasterio("features").shapes(labels, labels > 0):
        polygons[int(label) - 1].append(shape["coordinates"])
    return [on_map(grid, "MultiPolygon", own) if own else None for own in polygons]


def nested_outlines(labels: Array, count: int, grid: Grid) -> list[GeoJson | None]:
    """For each label from 1 to `count`, the polygons around its cells and those of lower labels."""
    masks = ((labels > 0) & (labels <= last) for last in range(1, count + 1))
    return [_outlines(mask.view(np.uint8), 1, grid)[0] for mask in masks]


def _rasterio(module: str) -> Any:
    return optional_module(f"rasterio.{module}", "working with shapes")
