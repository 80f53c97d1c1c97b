"""`hollows` and `rain`, against plain code and against the command."""

import json
import pickle

import geopandas
import numpy as np
import pytest
import rioxarray
from pandas import DataFrame
from pandas.testing import assert_frame_equal

import quintet
from studies import BAY, CULVERT, DIKE, assert_like_file, command, write_dem
from support import PIT, plain_fill, terrain


@pytest.mark.parametrize("neighbors", [4, 8])
def test_hollows_hold_what_a_plain_fill_adds(neighbors):
    heights = terrain((20, 30), 1, holes=0.02)
    depths = plain_fill(heights, neighbors) - heights
    found = quintet.hollows(heights, neighbors=neighbors)
    np.testing.assert_array_equal(found.labels > 0, depths > 0)
    volumes = [depths[found.labels == row["id"]].sum() for row in found.table]
    assert [row["volume"] for row in found.table] == volumes
    deluge = quintet.rain(np.asfortranarray(heights), "1km", neighbors=neighbors)
    np.testing.assert_array_equal(deluge, np.where(depths > 0, depths, np.nan))


def test_arrays_keep_their_kind_and_results_can_be_pickled():
    heights = np.ma.masked_invalid(terrain((9, 9), 2, holes=0.05)).astype(np.float32)
    after = pickle.loads(pickle.dumps(quintet.rain(heights, np.full((9, 9), 2))))
    assert (after.depth.dtype, after.fallen) == (np.float32, 2 * heights.count())
    assert after.depth.sum() == pytest.approx(after.held)
    found = pickle.loads(pickle.dumps(quintet.hollows(heights)))
    assert found.labels.count() == sum(row["cells"] for row in found.table) > 0


@pytest.mark.parametrize("place", ["utm", "degrees"])
def test_hollows_are_the_commands(tmp_path, place):
    dem = write_dem(tmp_path / "dem.tif", place)
    words = ["--min-depth", "1ft", "--min-area", "2cells", "--z-unit", "ft", "--sink", "cell:50,50"]
    report = command(tmp_path, "hollows", dem, "h.gpkg", "--labels", "h.tif", *words)
    found = quintet.hollows(dem, min_depth="1ft", min_area="2cells", z_unit="ft", sink=(50, 50))
    assert found.answer == report["answer"] > 3
    # A latitude that went through xarray may differ in its last bit, and so may its row's area.
    assert_frame_equal(
        *map(DataFrame, (found.table, report["table"])), check_dtype=False, rtol=1e-9
    )
    assert_like_file(found.labels, tmp_path / "h.tif")
    ours = geopandas.GeoDataFrame.from_features(found.table, crs=found.table.crs)
    theirs = geopandas.read_file(tmp_path / "h.gpkg")
    assert ours.normalize().geom_equals_exact(theirs.normalize(), 1e-9).all()


def test_rain_is_the_commands(tmp_path):
    dem = write_dem(tmp_path / "dem.tif")
    words = ["--wall", (DIKE, "crest"), "--cut", CULVERT, "--sink", BAY, "--outlets", "edge"]
    report = command(tmp_path, "rain", dem, "depth.tif", "--rain", "30mm", *words)
    after = quintet.rain(dem, "30mm", wall=(DIKE, "crest"), cut=CULVERT, sink=BAY, outlets="edge")
    assert all(getattr(after, key) == report[key] > 0 for key in ("fallen", "held", "lost"))
    np.testing.assert_array_equal(after, rioxarray.open_rasterio(tmp_path / "depth.tif"))


def test_a_grid_of_rain_has_its_own_unit_or_the_given_one(tmp_path):
    dem = rioxarray.open_rasterio(write_dem(tmp_path / "dem.tif"))
    held = pytest.approx(quintet.rain(dem, 0.03).held)
    thirty = dem.copy(data=np.full(dem.shape, 30, np.int16))
    assert quintet.rain(dem, thirty.assign_attrs(units="mm")).held == held
    assert quintet.rain(dem, thirty.assign_attrs(units="m"), rain_unit="mm").held == held
    with pytest.warns(UserWarning, match="up to 30 metres; rain_unit="):
        quintet.rain(dem, thirty)
    with pytest.warns(UserWarning, match="write 30mm"):
        quintet.rain(dem, 30)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: quintet.rain(PIT, -1), "rain: '-1' is not a depth"),
        (lambda: quintet.rain(PIT, "wet"), "not a depth"),
        (lambda: quintet.rain(PIT, True), "rain takes"),
        (lambda: quintet.rain(PIT, 30, rain_unit="mm"), "is for a grid"),
        (lambda: quintet.rain(PIT, PIT, rain_unit="yd"), "'mm'"),
        (lambda: quintet.rain(PIT, -np.array(PIT)), "negative"),
        (lambda: quintet.rain(PIT, [[1, 2]]), "the rain is on another grid"),
        (lambda: quintet.hollows(PIT, min_area="2m"), "min_area: '2m' is not an area"),
        (lambda: quintet.hollows([[np.nan]]), "no data"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_real_hollows_are_the_known_ones(data_folder):
    for line in (data_folder / "terrain/studies.jsonl").read_text().splitlines():
        known = json.loads(line)
        table = quintet.hollows(data_folder / "terrain" / known["file"]).table
        cells, area, volume = (
            sum(row[key] for row in table) for key in ("cells", "area", "volume")
        )
        assert (len(table), cells) == (known["hollows"], known["hollow_cells"])
        assert [area, volume, table[0]["volume"]] == pytest.approx(
            [known[key] for key in ("hollow_area", "hollow_volume", "largest_volume")], rel=1e-4
        )
