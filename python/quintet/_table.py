"""Tables whose rows may have a shape on the map."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

Row: TypeAlias = dict[str, Any]
GeoJson: TypeAlias = dict[str, Any]


class Table(list[Row]):
    """A list of rows, each a dict, as in the command's JSON.

    `pandas.DataFrame(table)` takes it as it is. So does
    `geopandas.GeoDataFrame.from_features(table, crs=table.crs)`, which gives each row its shape.
    """

    crs: str | None
    """The coordinate system of the shapes, as WKT, if the grid names one."""

    def __init__(
        self,
        rows: Iterable[Row] = (),
        crs: str | None = None,
        shapes: Sequence[GeoJson | None] | Callable[[], Sequence[GeoJson | None]] | None = None,
    ) -> None:
        """`shapes` has one for each row. If it is a function, it is called on first use."""
        super().__init__(rows)
        self.crs = crs
        self._shapes = shapes
        self._first_order = list(self)  # The caller may sort the rows, or remove some.

    @property
    def __geo_interface__(self) -> GeoJson:
        """The rows as a FeatureCollection, in the grid's own coordinates."""
        if callable(self._shapes):
            self._shapes = self._shapes()
        shapes = dict(zip(map(id, self._first_order), self._shapes or (), strict=False))
        features = [
            {"type": "Feature", "properties": dict(row), "geometry": shapes.get(id(row))}
            for row in self
        ]
        return {"type": "FeatureCollection", "features": features}
