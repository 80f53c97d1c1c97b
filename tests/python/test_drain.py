import pickle

import dask
import dask.array as da
import geopandas
import numpy as np
import pandas as pd
import pytest
import rioxarray
import xarray as xr

import quintet
from studies import CULVERT, DIKE, assert_like_file, at, collection, command, hills, write_dem

pytestmark = pytest.mark.filterwarnings("ignore:the watershed of gauge", "ignore:.*snap it")

BOWL = [[9, 9, 9], [9, 1, 5], [9, 9, 9]]
EVERYTHING = {"accumulation": True, "streams": True, "hand": True, "watershed": True}


def assert_like_layer(table, path):
    ours = geopandas.GeoDataFrame.from_features(table, crs=table.crs)
    theirs = geopandas.read_file(path)
    pd.testing.assert_frame_equal(
        pd.DataFrame(table), pd.DataFrame(theirs.drop(columns="geometry"))
    )
    assert ours.crs == theirs.crs
    assert ours.normalize().geom_equals_exact(theirs.normalize(), 1e-7).all()


@pytest.mark.parametrize("place", ["utm", "degrees"])
def test_every_product_is_the_commands(tmp_path, place):
    dem = write_dem(tmp_path / "dem.tif", place)
    gauges = ["xy:{},{}".format(*at(10.5, 30.5, place)), "cell:40,50"]
    options = ["--gauge", gauges[0], "--gauge", gauges[1], "--snap", "200m", "--threshold", "5ha"]
    files = [word for name in EVERYTHING for word in (f"--{name}", f"{name}.tif")]
    report = command(
        tmp_path, "drain", dem, "directions.tif", "--codes", "taudem", *options, *files
    )
    command(tmp_path, "drain", dem, *options, "--streams", "s.gpkg", "--watershed", "w.gpkg")

    found = quintet.drain(
        dem, codes="taudem", gauge=gauges, snap=200, threshold="5ha", **EVERYTHING
    )
    found = pickle.loads(pickle.dumps(found))
    for name in ("directions", *EVERYTHING):
        assert_like_file(getattr(found, name), tmp_path / f"{name}.tif")
    for ours, theirs in zip(found.gauges, report["gauges"], strict=True):
        assert (list(ours["cell"]), ours["cells"]) == (theirs["cell"], theirs["cells"])
        assert ours["area"] == pytest.approx(theirs["area"], rel=1e-9)
    assert_like_layer(found.links, tmp_path / "s.gpkg")
    assert_like_layer(found.basins, tmp_path / "w.gpkg")


@pytest.mark.parametrize("name", ["N00E010.hgt", "rhine_elv0.tif", "sfincs_dep.tif", "zSW3.asc"])
@pytest.mark.filterwarnings("ignore:.*south-up")
def test_real_rasters_drain_as_in_the_command(tmp_path, data_folder, name):
    dem = data_folder / "terrain" / name
    command(tmp_path, "drain", dem, "d.tif", "--accumulation", "a.tif", "--weight", "area")
    found = quintet.drain(dem, weight="area")
    np.testing.assert_array_equal(found, rioxarray.open_rasterio(tmp_path / "d.tif"))
    areas = rioxarray.open_rasterio(tmp_path / "a.tif")
    np.testing.assert_allclose(found.accumulation, areas, rtol=1e-9)


@pytest.mark.parametrize("name", ["N00E010.hgt", "rhine_elv0.tif", "lidar_dem.tif", "zSW3.asc"])
def test_the_highest_ground_on_each_real_way_is_its_fill_level(data_folder, name):
    heights = rioxarray.open_rasterio(data_folder / "terrain" / name, masked=True).values[0]
    width = heights.shape[1]
    steps = np.zeros(256, int)
    steps[2 ** np.arange(8)] = [1, width + 1, width, width - 1, -1, -width - 1, -width, 1 - width]
    ahead = np.arange(heights.size) + steps[quintet.drain(heights).directions.ravel()]
    highest = heights.ravel()
    for _ in range(heights.size.bit_length()):
        highest, ahead = np.maximum(highest, highest[ahead]), ahead[ahead]
    np.testing.assert_array_equal(highest, quintet.fill(heights).ravel())


def test_walls_cuts_and_weights_are_the_commands(tmp_path):
    dem = write_dem(tmp_path / "dem.tif")
    works = ["--wall", (DIKE, "crest"), "--cut", CULVERT, "--outlets", "edge"]
    command(tmp_path, "drain", dem, "d.tif", "--accumulation", "a.tif", "--weight", dem, *works)
    found = quintet.drain(dem, weight=dem, wall=(DIKE, "crest"), cut=CULVERT, outlets="edge")
    assert_like_file(found.directions, tmp_path / "d.tif")
    assert_like_file(found.accumulation, tmp_path / "a.tif")


def test_arrays_are_like_the_grid():
    found = quintet.drain(
        np.ma.masked_equal([[3, 2, 1, 0]], 0), streams=True, threshold=2, hand=True
    )
    assert found.directions.tolist() == [[1, 1, 0, None]]
    assert found.streams.tolist() == [[0, 1, 1, None]]
    assert found.hand.tolist() == [[1, 0, 0, None]]
    assert found.links == [{"id": 1, "downstream": None, "order": 1, "length": 1, "area": 3}]
    assert found.accumulation is None
    assert quintet.drain(np.array([3, 2, 1]), accumulation=True).accumulation.tolist() == [1, 2, 3]


def test_cells_are_measured_by_their_coordinates():
    heights = [[9.0, 7, 9], [9, 8, 6], [9, 9, 9]]
    wide = xr.DataArray(heights, {"y": [2, 1, 0], "x": [0, 10, 20]})
    assert quintet.drain(heights).directions[1, 1] == 1
    assert quintet.drain(wide).directions[1, 1] == 64
    assert quintet.drain(wide[:, ::2], gauge=(0, 0)).gauges[0]["area"] % 20 == 0
    with pytest.warns(UserWarning, match="south-up"):
        quintet.drain(wide[::-1])
    with pytest.raises(ValueError, match="evenly spaced"):
        quintet.drain(wide.assign_coords(x=[0, 10, 30]))


def test_gauges_may_be_shapes_in_another_system(tmp_path):
    dem = write_dem(tmp_path / "dem.tif")
    points = geopandas.GeoDataFrame.from_features(collection("Point", at(10.5, 30.5)), crs=32632)
    gauges = quintet.drain(dem, gauge=points.to_crs(4326)).gauges
    assert gauges[0]["cell"] == (30, 10)
    assert gauges.__geo_interface__["features"][0]["geometry"]["coordinates"] == (*at(10.5, 30.5),)


def test_a_watershed_that_the_edge_cuts_short_is_warned_of(tmp_path):
    dem = rioxarray.open_rasterio(write_dem(tmp_path / "dem.tif")).load()
    with pytest.warns(UserWarning, match="gauge 1 reaches the grid's edge"):
        quintet.drain(dem, gauge="cell:30,30", snap="100km", watershed=True)


def test_sorted_rows_keep_their_shapes():
    basins = quintet.drain([[1, 2, 3, 0, 5, 6]], watershed=True).basins
    basins.sort(key=lambda row: -row["cells"])
    frame = geopandas.GeoDataFrame.from_features(basins)
    assert frame.geometry.area.tolist() == frame["cells"].tolist() == [4, 2]


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ([[1, None]], {"gauge": (0, 1)}, "gauge 1.*nearest"),
        (BOWL, {"gauge": [(0, 0), (5, 5)]}, "gauge 2"),
        (
            BOWL,
            {"gauge": {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}},
            "must be points",
        ),
        (BOWL, {"threshold": "5 acres"}, "threshold"),
        (BOWL, {"snap": -1}, "snap"),
        (BOWL, {"codes": "grass"}, "'esri'"),
        (BOWL, {"weight": [[1]]}, "weight.*another grid"),
        ([[1, 16]], {"directions": True}, "loop"),
        ([[1, 3]], {"directions": True}, r"\[0, 1\]"),
        ([[1, 0]], {"directions": True, "hand": True}, "hand cannot be used with directions"),
        ([[1, 0]], {"directions": True, "outlets": "edge"}, "outlets cannot be used with"),
    ],
)
def test_bad_input_is_refused(grid, options, message):
    with pytest.raises(ValueError, match=message):
        quintet.drain(grid, **options)


def assert_lazy_like_eager(grid, lazy_grid, **options):
    options = {"accumulation": True, "watershed": True, **options}
    eager, lazy = quintet.drain(grid, **options), quintet.dask.drain(lazy_grid, **options)
    names = ("directions", "accumulation", "watershed")
    *arrays, gauges = dask.compute(*(getattr(lazy, name) for name in names), lazy.gauges)
    for name, array in zip(names, arrays, strict=True):
        expected = getattr(eager, name)
        assert type(array) is type(expected)
        assert array.dtype == expected.dtype == getattr(lazy, name).dtype
        np.testing.assert_array_equal(array, expected, name)
    assert gauges == eager.gauges


@pytest.mark.parametrize("chunks", [256, (100, 600), -1])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"outlets": "outer-nodata", "codes": "whitebox", "gauge": [(255, 256), (9, 9)], "snap": 20},
        {"outlets": "edge", "sink": [(256, 255), "nodata:cell:21,31"], "weight": "area"},
    ],
)
def test_chunks_change_nothing(chunks, options):
    heights = hills((513, 530), 2)
    heights[200:300, 100:400] = 25
    heights[400:410, 250:260] = -9999
    assert_lazy_like_eager(heights, da.from_array(heights, chunks), nodata=-9999, **options)


def test_chunks_on_the_globe_with_weights_and_given_directions(tmp_path):
    dem = rioxarray.open_rasterio(write_dem(tmp_path / "dem.tif", "degrees", (300, 300))).load()
    assert_lazy_like_eager(dem, dem.chunk(256), weight="area", gauge=(255, 100), snap="1km")
    assert_lazy_like_eager(dem, dem.chunk(256), weight=dem.chunk(100))
    flow = quintet.drain(dem).directions
    flow[0, 256, 50:200] = 255
    assert_lazy_like_eager(flow, flow.chunk(256), directions=True)


def test_masked_chunks_stay_masked():
    heights = np.ma.masked_equal(hills((40, 300), 3), -9999)
    assert_lazy_like_eager(heights, da.from_array(heights, 256, asarray=False))


def test_nothing_is_read_before_the_result_is_computed():
    def unreadable(block):
        raise OSError("read")

    grid = da.zeros((600, 600), chunks=256).map_blocks(unreadable, meta=np.empty((0, 0)))
    found = quintet.dask.drain(grid, gauge=(5, 5), snap=3, accumulation=True, watershed=True)
    with pytest.raises(OSError, match="read"):
        found.watershed.compute()


def test_a_lazy_gauge_on_no_data_is_refused_when_computed():
    found = quintet.dask.drain(da.from_array(np.array([[1, np.nan]])), gauge=(0, 1))
    with pytest.raises(ValueError, match="gauge 1"):
        found.gauges.compute()


@pytest.mark.parametrize("gauge", [(0, 2), {"type": "Point", "coordinates": [7, 0.5]}])
def test_a_lazy_gauge_off_the_grid_is_refused_at_once(gauge):
    with pytest.raises(ValueError, match=r"gauge 1.*outside"):
        quintet.dask.drain(da.ones((1, 2)), gauge=gauge)
