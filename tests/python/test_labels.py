"""xarray DataArrays, made by hand and read by rioxarray."""

import json

import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr

import quintet
from support import FILLED_PIT, PIT, assert_same


def raster(rows, dtype=np.int16, **attrs):
    cells = np.array([rows], dtype)
    y, x = 95.0 - 10 * np.arange(cells.shape[1]), 205.0 + 10 * np.arange(cells.shape[2])
    return xr.DataArray(cells, {"band": [1], "y": y, "x": x}, name="height", attrs=attrs)


def test_coordinates_and_attributes_come_back():
    grid = raster(PIT, units="m")
    grid.encoding["zlib"] = True
    filled = quintet.fill(grid)
    xr.testing.assert_identical(filled, raster(FILLED_PIT, units="m"))
    assert (filled.dtype, filled.encoding) == (np.int16, {"zlib": True})
    filled.attrs["units"] = "ft"
    xr.testing.assert_identical(grid, raster(PIT, units="m"))
    turned = ("x", "y", "band")
    xr.testing.assert_equal(quintet.fill(grid.transpose(*turned)), filled.transpose(*turned))


def test_fill_value_and_nodata_both_mean_no_data():
    grid = raster([[1, -9, 2, 0, 3]], _FillValue=-9)
    assert quintet.flood(grid, (0, 2)).values.tolist() == [[[-9, -9, 2, 2, 3]]]
    assert quintet.flood(grid, (0, 2), nodata=0).values.tolist() == [[[-9, -9, 2, 0, -9]]]


def test_levels_are_in_real_units_and_depths_say_so():
    grid = raster(PIT, scale_factor=np.float32(0.1), add_offset=100, _FillValue=-9, units="m")
    grid.encoding["dtype"] = np.int16
    assert quintet.swim(grid).level == 100.9
    depths = quintet.flood(grid, (1, 1), level=100.8)
    expected = [[[np.nan] * 3, [np.nan, 0.7, 0], [np.nan] * 3]]
    expected[0][0][2] = expected[0][2][2] = 0.1
    assert_same(depths.values, np.array(expected, np.float32))
    np.testing.assert_equal(depths.attrs, {"_FillValue": np.nan, "units": "m"})
    assert depths.encoding == {}
    assert grid.attrs["_FillValue"] == -9


def test_a_negative_scale_turns_the_heights_over():
    grid = raster(-np.array(PIT), scale_factor=-2)
    assert (-quintet.fill(grid)[0]).values.tolist() == FILLED_PIT
    assert quintet.fill(grid, depth=True)[0, 1, 1] == 12


@pytest.mark.parametrize(
    ("point", "cell"), [("xy:200,100", (0, 0)), ("xy:210,71", (2, 1)), ("xy:230,90", (1, 2))]
)
def test_points_on_the_map(point, cell):
    assert quintet.swim(raster(PIT), point).route[0] == cell
    assert quintet.swim(raster(PIT).transpose("band", "x", "y"), point).route[0] == cell[::-1]


def test_longitudes_and_latitudes():
    grid = raster(PIT)
    degrees = grid.assign_coords(y=[10, 0, -10]).rename(x="lon", y="lat")
    assert quintet.swim(degrees, "lonlat:-135,9").route[0] == (0, 2)
    mercator = grid.rio.write_crs("EPSG:3857")
    assert quintet.swim(mercator, "lonlat:0.00193,0.00067").route[0] == (2, 1)
    with pytest.raises(ValueError, match="names no coordinate system"):
        quintet.swim(grid, "lonlat:0,0")
    with pytest.raises(ValueError, match="xy:199,80 is outside the grid"):
        quintet.swim(grid, "xy:199,80")


def numbered(shape):
    return np.arange(np.prod(shape), dtype=np.int16).reshape(shape)


def cell_under(grid, point):
    return quintet.swim(grid, point, point).route[0]


def opened(folder, shape, transform, crs):
    layout = {"count": 1, "height": shape[0], "width": shape[1], "dtype": "int16", "crs": crs}
    with rasterio.open(folder / "grid.tif", "w", transform=transform, **layout) as file:
        file.write(numbered(shape), 1)
    with rioxarray.open_rasterio(folder / "grid.tif") as grid:
        return grid.load()


@pytest.mark.parametrize("suffix", ["s_{}", "_{}", "s_{:.1}", "_{:.1}", "s{:.1}", "{:.1}"])
def test_each_spelling_of_degrees_and_either_order_of_axes(suffix):
    east, north = ("East", "North") if "1" in suffix else ("east", "north")
    places = {
        "i": ("i", [10, 11, 12], {"units": "degree" + suffix.format(east)}),
        "j": ("j", [3, 4], {"units": "degree" + suffix.format(north)}),
    }
    grid = xr.DataArray(numbered((3, 2)), places, ("i", "j"))
    assert cell_under(grid, "lonlat:12,3") == (2, 0)
    assert cell_under(grid.T, "lonlat:12,3") == (0, 2)


@pytest.mark.parametrize("attrs", [{"axis": "X"}, {"standard_name": "projection_x_coordinate"}])
def test_cf_names_the_axis_that_runs_east(attrs):
    grid = xr.DataArray(numbered((3, 2)), {"i": ("i", [1, 2, 3], attrs), "j": [1, 2]}, ("i", "j"))
    assert cell_under(grid, "xy:2,1") == (1, 0)
    with pytest.raises(ValueError, match="names no coordinate system"):
        cell_under(grid, "lonlat:2,1")


def test_a_rotated_raster_and_a_window_of_it(tmp_path):
    transform = rasterio.Affine(8, 6, 500_000, 6, -8, 4_000_000)
    grid = opened(tmp_path, (4, 5), transform, "EPSG:32631")
    for row, column in np.ndindex(4, 5):
        point = "xy:{},{}".format(*np.reshape(transform, (3, 3)) @ (column + 0.9, row + 0.1, 1))
        assert cell_under(grid, point) == (row, column)
    assert cell_under(grid[:, 1:, 2:], point) == (2, 2)
    assert cell_under(grid[0].T, point) == (4, 3)
    with pytest.raises(ValueError, match="a rotated rectangle"):
        cell_under(grid, "xy:500000,4000020")
    with pytest.raises(ValueError, match="the mask is on another grid"):
        quintet.flood(grid[:, 1:], grid[:, :-1] > 3)
    with pytest.raises(ValueError, match="no map coordinates"):
        cell_under(grid.assign_coords(xc=grid.xc + grid[0] ** 2), point)


def test_a_projected_row_across_180_degrees(tmp_path):
    transform = rasterio.Affine(1e5, 0, 19_837_508.34, 0, -1e5, 1e5)
    grid = opened(tmp_path, (1, 4), transform, "EPSG:3857")
    assert cell_under(grid, "lonlat:179.55,0.45") == (0, 1)
    assert cell_under(grid, "lonlat:-179.55,0.45") == (0, 2)


def test_another_planet_has_its_own_degrees(tmp_path):
    side = np.pi * 6_051_000 / 4
    transform = rasterio.Affine(side, 0, -4 * side, 0, -side, 2 * side)
    venus = opened(tmp_path, (4, 8), transform, "+proj=eqc +R=6051000")
    assert cell_under(venus, "lonlat:134,-46") == (3, 6)


def test_a_global_grid_that_overhangs_the_poles():
    places = {"lat": np.arange(90, -91, -2.5), "lon": np.arange(0, 360, 2.5)}
    assert cell_under(xr.DataArray(numbered((73, 144)), places), "lonlat:-2.5,-90") == (72, 143)


def test_a_mask_must_lie_on_the_same_grid():
    grid = raster(PIT)
    assert quintet.flood(grid, grid < 2)[0, 1, 2] == 8
    with pytest.raises(ValueError, match="the mask is on another grid"):
        quintet.flood(grid, (grid < 2).sortby("y"))
    with pytest.raises(ValueError, match="transpose it"):
        quintet.flood(grid, (grid < 2)[0].T)


@pytest.mark.parametrize("masked", [False, True])
def test_real_rasters(data_folder, masked):
    cases = (data_folder / "terrain/expected.jsonl").read_text().splitlines()
    assert cases
    for case in map(json.loads, cases):
        with rioxarray.open_rasterio(data_folder / "terrain" / case["file"], masked=masked) as grid:
            for neighbors, raised in case["raised_by_fill"].items():
                assert (quintet.fill(grid, neighbors=int(neighbors)) > grid).sum() == raised
                pairs = [(swim["from"], swim["to"]) for swim in case["swims"]]
                found = quintet.swim(grid, pairs=pairs, neighbors=int(neighbors)).answer
                levels = [swim["level"][neighbors] for swim in case["swims"]]
                assert_same(np.array(found, np.float32), np.array(levels, np.float32))


def test_a_dataset_is_refused_with_advice():
    with pytest.raises(ValueError, match="one variable of a Dataset"):
        quintet.fill(xr.Dataset({"height": (("y", "x"), np.eye(3))}))
