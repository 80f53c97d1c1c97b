"""A small georeferenced landscape, and the command to compare with on it."""

import json
import subprocess

import numpy as np
import pytest
import rioxarray
import xarray as xr

from support import COMMAND

PLACES = {
    "utm": ("EPSG:32632", 500_000, 5_600_000, 30),
    "degrees": ("EPSG:4326", 10, 60, 1 / 1200),
}


def hills(shape, seed):
    """Whole heights with flats and hollows. No data makes a sea in the west, and a hole inland."""
    random = np.random.default_rng(seed)
    rows, columns = np.indices(shape)
    heights = 20 + 8 * np.sin(rows / 9) * np.cos(columns / 13) + columns / 20
    heights = (heights + 2 * random.random(shape)).astype(np.int16)
    heights[:, :3] = heights[20:24, 30:35] = -9999
    return heights


def write_dem(path, place="utm", shape=(60, 70)):
    crs, west, north, size = PLACES[place]
    centres = {
        "y": north - size * (np.arange(shape[0]) + 0.5),
        "x": west + size * (np.arange(shape[1]) + 0.5),
    }
    dem = xr.DataArray(hills(shape, 1), centres).rio.write_crs(crs).rio.write_nodata(-9999)
    dem.rio.to_raster(path)
    return path


def at(column, row, place="utm"):
    _, west, north, size = PLACES[place]
    return [west + size * column, north - size * row]


def collection(kind, coordinates, **properties):
    """One shape in UTM zone 32, as GeoJSON."""
    geometry = {"type": kind, "coordinates": coordinates}
    return {
        "type": "FeatureCollection",
        "crs": {"type": "name", "properties": {"name": "EPSG:32632"}},
        "features": [{"type": "Feature", "properties": properties, "geometry": geometry}],
    }


DIKE = collection("LineString", [at(12.3, -1), at(20.6, 30.2), at(9.1, 61)], crest=40.5)
CULVERT = collection("LineString", [at(10.5, 40.5), at(24.5, 43.5)])
BAY = collection("Polygon", [[at(0, 5.2), at(8.7, 9.1), at(6.2, 25.8), at(0, 5.2)]])


def command(folder, *words):
    """The command's JSON. A dict among the words becomes a file, and a pair a wall."""
    if not COMMAND.exists():
        pytest.skip("the command is not built")

    def text(number, word):
        if isinstance(word, tuple):
            return f"{text(number, word[0])}:{word[1]}"
        if not isinstance(word, dict):
            return str(word)
        (folder / f"{number}.geojson").write_text(json.dumps(word))
        return f"{number}.geojson"

    line = [COMMAND, *map(text, range(len(words)), words), "--json", "--overwrite"]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_like_file(array, path):
    with rioxarray.open_rasterio(path) as written:
        assert array.dtype == written.dtype
        np.testing.assert_array_equal(array, written)
        np.testing.assert_equal(array.rio.nodata, written.rio.nodata)
        assert array.rio.crs == written.rio.crs
