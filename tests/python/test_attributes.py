"""What an array declares about its cells holds, and results describe themselves truly."""

import dask.array as da
import netCDF4
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr

import quintet.dask
from support import FILLED_PIT, PIT, assert_same


def hollow(rim, centre, dtype, **attrs):
    cells = np.full((3, 3), rim, dtype)
    cells[1, 1] = centre
    return xr.DataArray(cells, dims=("lat", "lon"), name="z", attrs=attrs)


def through_netcdf(folder, array, **options):
    path = folder / f"{array.name}.nc"
    array.to_netcdf(path)
    return xr.load_dataarray(path, **options)


def centre_depth(grid, **options):
    """The depth of the middle cell, on which the lazy and the eager function must agree."""
    depths = quintet.fill(grid, depth=True, **options)
    xr.testing.assert_identical(quintet.dask.fill(grid.chunk(2), depth=True, **options), depths)
    return depths.item(4)


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
@pytest.mark.parametrize(
    ("centre", "attrs"),
    [
        (-32768, {"valid_range": [0, 9000]}),
        (-1, {"valid_min": 0}),
        (501, {"valid_max": 500}),
        (-2, {"_FillValue": -1, "missing_value": -2}),
        (-3, {"missing_value": [-2, -3]}),
    ],
)
def test_cf_attributes_mean_no_data(tmp_path, dtype, centre, attrs):
    attrs = {key: dtype(value) for key, value in attrs.items()}
    grid = through_netcdf(tmp_path, hollow(500, centre, dtype, **attrs), mask_and_scale=False)
    assert np.isnan(centre_depth(grid))
    assert_same(quintet.fill(grid).values, grid.values)
    assert quintet.swim(grid).input["grid"][1] == [500, None, 500]
    assert centre_depth(hollow(500, 0, dtype, **attrs)) == 500


@pytest.mark.parametrize("decoded", [False, True])
@pytest.mark.parametrize("limits", [np.int16([3, 900]), np.float32([-99.7, -10])])
def test_a_valid_range_holds_for_packed_cells(tmp_path, limits, decoded):
    attrs = {"scale_factor": np.float32(0.1), "add_offset": np.float32(-100), "valid_range": limits}
    for centre, expected in ((2, np.nan), (3, 49.7), (900, 0), (901, np.nan)):
        grid = through_netcdf(tmp_path, hollow(500, centre, "i2", **attrs), mask_and_scale=decoded)
        assert centre_depth(grid) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("decoded", [False, True])
def test_unsigned_bytes_in_a_signed_variable(tmp_path, decoded):
    attrs = {"_Unsigned": "true", "valid_range": np.int8([0, -6])}
    grid = through_netcdf(tmp_path, hollow(-56, 10, np.int8, **attrs), mask_and_scale=decoded)
    assert quintet.swim(grid).level == 200
    assert centre_depth(grid) == 190
    assert_same(quintet.fill(grid).values, np.full((3, 3), grid[0, 0], grid.dtype))
    grid[1, 1] = np.int8(-5).astype(grid.dtype)
    assert np.isnan(centre_depth(grid))


def test_each_band_has_its_own_scale_and_offset(tmp_path):
    layout = {"count": 2, "height": 3, "width": 3, "transform": rasterio.Affine.scale(2, -2)}
    with rasterio.open(tmp_path / "bands.tif", "w", dtype="int16", **layout) as file:
        file.scales, file.offsets = (0.1, 2), (0, 7)
        file.write(np.stack([hollow(500, 490, np.int16)] * 2))
    with pytest.warns(UserWarning, match="differ across bands"):
        bands = rioxarray.open_rasterio(tmp_path / "bands.tif").load()
    assert [quintet.swim(band).level for band in (bands[0], bands[1:])] == [50, 1007]
    assert centre_depth(bands[1]) == 20
    assert "scales" not in quintet.fill(bands[1], depth=True).attrs
    with pytest.raises(ValueError, match="which band it is"):
        quintet.swim(bands[1].drop_vars("band"))


@pytest.mark.parametrize("name", ["no_data", "nodata"])
def test_the_nodata_attribute_of_richdem_and_pysheds(name):
    subclass = type("Raster", (np.ndarray,), {name: -9999.0})
    grid = np.array([[1, -9999, 2]], np.float32).view(subclass)
    assert quintet.swim(grid).level is None
    assert quintet.dask.flood(grid, (0, 0)).compute().tolist() == [[1, -9999, -9999]]


def test_a_floating_point_marker_is_matched_as_gdal_matches_it():
    assert np.isnan(centre_depth(hollow(5, np.float32(1e20), np.float64, _FillValue=1e20)))
    assert np.isnan(centre_depth(hollow(5, -9999, np.float16, _FillValue=-9999.0)))
    assert centre_depth(hollow(5, 1.001, np.float64, _FillValue=1.0)) == pytest.approx(3.999)


def test_a_comparison_is_a_mask_whatever_attributes_it_inherits():
    grid = hollow(500, 490, np.int16, valid_range=[200, 4000], add_offset=3)
    mask = (grid < 495).assign_attrs(grid.attrs)
    assert quintet.flood(grid, mask, level=494).count() == 1


@pytest.mark.parametrize("row", [0, 749, 750, 1500])
def test_threads_share_the_search_for_a_marker(row):
    grid = np.zeros((1501, 1500), np.float32)
    grid[row, 7] = -9999
    with pytest.warns(UserWarning, match="add nodata=-9999"):
        quintet.fill(grid, threads=2)
    grid[(row + 750) % 1501, 7] = -9000  # An ocean trench, in another thread's rows.
    quintet.fill(grid, threads=2)


def test_an_undeclared_marker_earns_a_warning():
    grid = np.tile(hollow(8, 3, np.float32), (3, 3))
    grid[7, 7] = -9999
    calls = [
        lambda **options: quintet.fill(grid, **options),
        lambda **options: quintet.swim(grid, **options),
        lambda **options: quintet.dask.fill(da.from_array(grid, 1), **options).compute(),
    ]
    for call in calls:
        with pytest.warns(UserWarning, match="add nodata=-9999") as caught:
            call()
        assert len(caught) == 1
        call(nodata=-9999)  # Any warning fails a test.
    grid[0, 0] = -9000  # An ocean trench, in another chunk.
    for call in calls:
        call()


def test_depths_survive_netcdf(tmp_path):
    attrs = {
        "valid_range": np.float32([200, 4000]),
        "actual_range": np.float32([490, 500]),
        "standard_name": "surface_altitude",
        "long_name": "height",
        "STATISTICS_MEAN": 499,
        "units": "m",
    }
    depths = quintet.fill(through_netcdf(tmp_path, hollow(500, 490, "f4", **attrs)), depth=True)
    assert (depths.name, depths.attrs) == ("depth", {"units": "m"})
    depths.to_netcdf(tmp_path / "depths.nc")
    with netCDF4.Dataset(tmp_path / "depths.nc") as file:  # Unlike xarray, it applies valid_range.
        assert file["depth"][1].tolist() == [0, 10, 0]


def test_depths_of_bytes_survive_zarr(tmp_path):
    hollow(50, 40, np.uint8).to_zarr(tmp_path / "in.zarr", consolidated=False)
    grid = xr.open_zarr(tmp_path / "in.zarr", consolidated=False)["z"]
    depths = quintet.dask.flood(grid, (1, 1), level=42.5)
    assert "serializer" not in depths.encoding
    depths.to_zarr(tmp_path / "out.zarr", consolidated=False)
    stored = xr.open_zarr(tmp_path / "out.zarr", consolidated=False)["depth"]
    np.testing.assert_array_equal(stored[1], [np.nan, 2.5, np.nan])


def colours(steps):
    return np.stack([steps >> 16, steps >> 8, steps]).astype(np.uint8)


@pytest.mark.parametrize(
    ("encoding", "sea_level", "steps_per_metre"),
    [("terrain-rgb", 100_000, 10), ("terrarium", 32_768 * 256, 256)],
)
def test_colours_are_heights(encoding, sea_level, steps_per_metre):
    heights = np.tile(PIT, (2, 2)) * 100 - 450.5
    bands = colours((heights * steps_per_metre + sea_level).astype(int))
    expected = quintet.fill(heights.astype(np.float32))
    assert_same(quintet.fill(bands, encoding=encoding), expected)
    assert_same(quintet.fill(np.moveaxis(bands, 0, 2), encoding=encoding), expected)
    assert_same(quintet.dask.fill(da.from_array(bands, 2), encoding=encoding).compute(), expected)
    assert quintet.swim(bands, encoding=encoding).level == 449.5


def test_transparent_pixels_have_no_data_and_labels_are_kept():
    bands = np.concatenate([colours(np.array(PIT) * 10 + 100_000), np.full((1, 3, 3), 255, "u1")])
    places = {"band": [1, 2, 3, 4], "y": [2, 1, 0], "x": [0, 1, 2]}
    image = xr.DataArray(bands, places, attrs={"_FillValue": 1, "scale_factor": 1.0})
    filled = quintet.fill(image, encoding="terrain-rgb")
    assert (filled.dims, filled.values.tolist()) == (("y", "x"), FILLED_PIT)
    image[3, 0, 1] = 0
    image[:3, 1, 0] = 1
    assert quintet.flood(image, "xy:0,2", encoding="terrain-rgb").count() == 1


@pytest.mark.parametrize(
    ("grid", "encoding", "message"),
    [
        (np.zeros((3, 5, 5), np.uint8), "rgb", "encoding takes 'terrain-rgb' or 'terrarium'"),
        (np.zeros((5, 5), np.uint8), "terrarium", "3 or 4 channels"),
        (np.zeros((3, 5, 5)), "terrarium", "holds float64"),
        (np.zeros((3, 5, 4), np.uint8), "terrarium", "first or last"),
    ],
)
def test_what_is_no_image_is_refused(grid, encoding, message):
    with pytest.raises(ValueError, match=message):
        quintet.fill(grid, encoding=encoding)
