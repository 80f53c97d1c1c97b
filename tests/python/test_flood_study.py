import json
import pickle
import sys
import warnings

import dask.array as da
import geopandas
import numpy as np
import pytest
import rasterio
import rioxarray

import quintet
from studies import BAY, CULVERT, DIKE, assert_like_file, at, command, hills, write_dem
from support import FILLED_PIT, PIT

SEA = "nodata:cell:0,0"


@pytest.fixture
def dem(tmp_path):
    return write_dem(tmp_path / "dem.tif")


@pytest.mark.parametrize("source", [BAY, SEA, DIKE], ids=["polygon", "sea", "line"])
@pytest.mark.filterwarnings("ignore:.*wets? no cell")
def test_tables_and_outlines_are_the_commands(tmp_path, dem, source):
    words = ["--from", source, "--wall", (DIKE, 30), "--levels", "20:32:6", "--z-unit", "ft"]
    report = command(tmp_path, "flood", dem, *words, "--outline", "wet.gpkg")
    options = {"wall": (DIKE, 30), "z_unit": "ft", "levels": [20, 26, 32]}
    table = quintet.flood(dem, source, outline=True, **options)
    assert table == report["table"]
    ours = geopandas.GeoDataFrame.from_features(table, crs=table.crs).dropna()
    assert ours.geom_equals(geopandas.read_file(tmp_path / "wet.gpkg").dropna()).all()
    assert ours.geometry.area.tolist() == ours["area"].tolist()
    lazy = rioxarray.open_rasterio(dem, chunks=25)
    assert quintet.dask.flood(lazy, source, **options).compute() == table


@pytest.mark.parametrize("height", [35, "crest"])
def test_walls_cuts_and_sinks_are_the_commands(tmp_path, dem, height):
    words = ["--wall", (DIKE, height), "--sink", BAY, "--sink", "cell:50,50", "--outlets", "edge"]
    options = {"wall": (DIKE, height), "sink": [BAY, (50, 50)], "outlets": "edge"}
    if height == "crest":
        words, options = [*words, "--cut", CULVERT], {**options, "cut": [CULVERT]}
    command(tmp_path, "fill", dem, "filled.tif", *words)
    grid = rioxarray.open_rasterio(dem).load()
    before = grid.copy(deep=True)
    assert_like_file(quintet.fill(grid, **options), tmp_path / "filled.tif")
    assert_like_file(quintet.dask.fill(grid.chunk(25), **options), tmp_path / "filled.tif")
    assert grid.identical(before)


def test_shapes_may_be_in_any_system(dem):
    in_degrees = geopandas.GeoDataFrame.from_features(BAY, crs=32632).to_crs(4326)
    own = geopandas.GeoDataFrame.from_features(BAY).geometry[0]
    tables = [quintet.flood(dem, shapes, level=24, table=True) for shapes in (BAY, in_degrees, own)]
    assert tables[0] == tables[1] == tables[2]
    assert 0 < tables[0][0]["land_area"] < tables[0][0]["area"]
    with pytest.raises(ValueError, match="miss the grid"):
        quintet.flood(dem, in_degrees.geometry[0])


@pytest.mark.parametrize(("source", "target"), [("cell:50,50", "edge"), (BAY, "cell:30,60")])
def test_swims_between_sources_are_the_commands(tmp_path, dem, source, target):
    report = command(tmp_path, "swim", dem, "--from", source, "--to", target, "--wall", (DIKE, 35))
    found = pickle.loads(pickle.dumps(quintet.swim(dem, source, target, wall=(DIKE, 35))))
    ours = json.loads(json.dumps([found.level, found.pass_, found.spill, found.route]))
    assert ours == [report[key] for key in ("answer", "pass", "spill", "route")]
    assert found.route_xy == [tuple(at(column + 0.5, row + 0.5)) for row, column in found.route]
    assert quintet.swim(PIT).route_xy is None


@pytest.mark.parametrize("neighbors", [4, 8])
def test_one_sea_is_the_same_in_chunks(neighbors):
    heights = hills((40, 50), 4).astype(float)
    heights[24, 35] = heights[19, 29] = -9999
    options = {"source": "nodata:cell:21,31", "nodata": -9999, "neighbors": neighbors}
    lazy = quintet.dask.flood(da.from_array(heights, (8, 5)), **options)
    np.testing.assert_array_equal(lazy, quintet.flood(heights, **options))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda dem: quintet.flood(dem, "nodata"), "2 separate stretches"),
        (lambda dem: quintet.flood(dem, SEA, levels=[-5, 30]), "no cell"),
        (lambda dem: quintet.flood(dem, (30, 30), levels="30:60:30"), "edge"),
        (lambda dem: quintet.fill(dem, wall=(DIKE, 2)), "raises no cell"),
    ],
)
def test_likely_mistakes_earn_a_warning(dem, call, message):
    with pytest.warns(UserWarning, match=message):
        call(dem)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda dem: quintet.flood(dem, (5, 1)), "nearest cell with data is cell:5,3"),
        (lambda dem: quintet.flood(dem, "nodata:cell:5,4"), "nearest is nodata:cell:5,2"),
        (lambda dem: quintet.dask.flood(dem, "nodata:cell:5,4").compute(), "has data"),
        (lambda dem: quintet.flood(dem, "edge", level=1, levels=[2]), "cannot be used"),
        (lambda dem: quintet.flood(dem, "edge", outline=True), "need level"),
        (lambda dem: quintet.flood(dem, "edge", levels=[]), "levels takes"),
        (lambda dem: quintet.fill(dem, wall=DIKE), r"\(shapes, height\)"),
        (lambda dem: quintet.fill(dem, wall=(DIKE, "top")), "no field 'top'.*crest"),
        (lambda dem: quintet.fill(dem, cut=BAY), "polygon"),
        (lambda dem: quintet.fill(dem, cut={"type": "LineString"}), "not well-formed"),
        (lambda dem: quintet.fill(dem, z_unit="yd"), "'us-ft'"),
        (lambda dem: quintet.fill(dem.parent), "as a raster"),
        (lambda _: quintet.swim(PIT, "nodata"), "no cell that has data"),
    ],
)
def test_bad_input_is_refused(dem, call, message):
    with pytest.raises(ValueError, match=message):
        call(dem)


def test_a_files_mask_band_hides_its_cells(tmp_path):
    profile = {"width": 3, "height": 1, "count": 1, "dtype": "int16"}
    transform = rasterio.Affine(1, 0, 5, 0, -1, 5)
    with rasterio.open(tmp_path / "m.tif", "w", transform=transform, **profile) as file:
        file.write(np.array([[[1, 2, 3]]], np.int16))
        file.write_mask(np.array([[True, False, True]]))
    assert quintet.swim(tmp_path / "m.tif").level is None
    with pytest.raises(FileNotFoundError):
        quintet.fill(tmp_path / "none.tif")


def test_a_missing_package_is_named(dem, monkeypatch):
    monkeypatch.setitem(sys.modules, "rioxarray", None)
    with pytest.raises(ImportError, match="pip install rioxarray"):
        quintet.fill(dem)


def test_progress_is_drawn_only_when_asked_for(capsys):
    assert quintet.fill(PIT, progress=True).tolist() == FILLED_PIT
    assert "100%" in capsys.readouterr().err
    quintet.fill(PIT)
    assert capsys.readouterr().err == ""


def test_real_stage_tables_are_the_published_ones(data_folder):
    for line in (data_folder / "terrain/studies.jsonl").read_text().splitlines():
        study = json.loads(line)
        levels = [row["level"] for row in study["table"]]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*edge")
            table = quintet.flood(
                data_folder / "terrain" / study["file"], study["flood_from"], levels=levels
            )
        for ours, known in zip(table, study["table"], strict=True):
            assert ours["cells"] == known["cells"]
            assert {key: ours[key] for key in known} == pytest.approx(known, rel=1e-4)
