"""Lazy results equal those in memory. Clusters have their own tests."""

import collections
import itertools

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr

import quintet.dask
from support import assert_same, terrain

HOLED = terrain((37, 41), seed=6, holes=0.42)
UNEVEN = ((1, 9, 2, 17, 7, 1), (5, 1, 1, 20, 14))
CHUNKINGS = [-1, UNEVEN, (2, -1), (-1, 3), ((20, 0, 17), (0, 41))]


@pytest.fixture(autouse=True)
def _one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def assert_lazy_equals_eager(name, grid, chunks, **options):
    lazy = getattr(quintet.dask, name)(da.from_array(grid, chunks, asarray=False), **options)
    expected = getattr(quintet, name)(grid, **options)
    assert (lazy.dtype, lazy.shape) == (expected.dtype, expected.shape)
    assert type(lazy._meta) is type(expected)
    assert_same(lazy.compute(), expected)


@pytest.mark.parametrize("chunks", CHUNKINGS)
@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.filterwarnings("ignore:source nodata")
def test_every_rule_and_source_on_any_chunks(chunks, neighbors):
    for outlets in ("nodata", "outer-nodata", "edge"):
        assert_lazy_equals_eager("fill", HOLED, chunks, outlets=outlets, neighbors=neighbors)
    last = tuple(np.argwhere(HOLED > 0)[-1])
    for source in ("edge", "nodata", last, HOLED < 2, [(0, 7), HOLED == 50, HOLED == 60]):
        assert_lazy_equals_eager("flood", HOLED, chunks, source=source, neighbors=neighbors)


def test_chunks_of_one_cell_make_a_tree_of_three_levels():
    assert_lazy_equals_eager("fill", HOLED[:18, :6], 1, outlets="outer-nodata")
    graph = quintet.dask.fill(da.from_array(HOLED, 1)).__dask_graph__()
    assert max(len(task.dependencies) for task in graph.values() if callable(task)) == 16 + 1


def test_every_kind_of_no_data_and_depths():
    marked = np.nan_to_num(HOLED, nan=-1).astype(np.int16)
    for grid, nodata in ((HOLED, None), (marked, -1), (np.ma.masked_less(marked, 0), None)):
        assert_lazy_equals_eager("fill", grid, UNEVEN, nodata=nodata, outlets="edge", depth=True)
        assert_lazy_equals_eager("flood", grid, UNEVEN, nodata=nodata, source=(0, 0))
        assert_lazy_equals_eager("flood", grid, UNEVEN, nodata=nodata, source="edge", level=70)


def test_whole_chunks_may_have_no_data():
    grid = terrain((37, 41), seed=7)
    grid[10:29, :27] = np.nan
    assert_lazy_equals_eager("fill", grid, UNEVEN, outlets="outer-nodata")


def test_grids_and_masks_may_be_any_lazy_computation():
    source = da.from_array(HOLED, (10, 7))
    grid = (da.concatenate([source, source[::-1]]).rechunk((13, 30)).T - da.nanmin(source))[1:]
    mask = (grid < 3).rechunk(11)
    flooded = quintet.dask.flood(grid, mask)
    assert flooded.chunks == grid.chunks
    heights, rise = dask.compute(grid, flooded - grid)
    assert_same(rise, quintet.flood(heights, heights < 3) - heights)
    again = quintet.dask.fill(flooded.persist())[3:20, 5]
    assert_same(again.compute(), quintet.fill(heights + rise)[3:20, 5])
    assert_same(quintet.dask.fill(HOLED).compute(), quintet.fill(source))


def test_a_data_array_stays_lazy_and_labelled():
    cells = np.nan_to_num(HOLED, nan=-1).astype(np.int16)[np.newaxis]
    coordinates = {"band": [1], "y": -np.arange(37.0), "x": np.arange(41.0)}
    grid = xr.DataArray(cells, coordinates, attrs={"_FillValue": -1})
    lazy = quintet.dask.flood(grid.chunk(y=9, x=20), "xy:3,0")
    assert lazy.chunks == grid.chunk(y=9, x=20).chunks
    xr.testing.assert_identical(lazy.compute(), quintet.flood(grid, (0, 3)))


def test_chunks_are_read_again_and_not_held():
    reads = collections.Counter()

    def read(block, block_id=None):
        reads[block_id] += 1
        return block

    grid = da.from_array(HOLED, 10).map_blocks(read, meta=HOLED[:0, :0])
    filled = quintet.dask.fill(grid)
    assert not reads
    filled.compute()
    assert reads == dict.fromkeys(np.ndindex(grid.numblocks), 2)


def test_annotations_stay_with_the_tasks_that_read():
    with dask.annotate(retries=3, priority=lambda key: 10 * key[1] + key[2]):
        grid = da.from_array(HOLED, 20).map_blocks(np.negative)
    with dask.annotate(retries=5):
        mask = da.from_array(HOLED, 20).map_blocks(np.less, 2, dtype=bool)
    flooded = quintet.dask.flood(grid, mask)
    assert_same(flooded.compute(), quintet.flood(-HOLED, HOLED < 2))
    layers = flooded.__dask_graph__().layers.values()
    found = {key: layer.annotations or {} for layer in layers for key in layer}
    for step in ("summarize", "flood"):
        key = (flooded.name.replace("flood", step), 1, 2)
        assert (found[key]["retries"], found[key]["priority"](key)) == (3, 12)
    assert found[flooded.name.replace("flood", "spread"), 0, 0, 0] == {}
    assert {"retries": 5} in found.values()


def test_bad_input_is_refused_as_soon_as_it_shows():
    grid = da.from_array(HOLED, 20)
    with pytest.raises(ValueError, match="is outside the grid"):
        quintet.dask.flood(grid, (37, 0))
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        quintet.dask.fill(grid[grid[:, 0] > 0])
    hole = np.argwhere(np.isnan(HOLED))[-1].tolist()
    with pytest.raises(ValueError, match=rf"cell \[{hole[0]}, {hole[1]}\] of the grid has no data"):
        quintet.dask.flood(grid, hole).compute()
    with pytest.raises(ValueError, match="every cell of the grid is no data"):
        quintet.dask.fill(grid * np.nan).compute()
    with pytest.raises(ValueError, match="water reaches nothing"):
        quintet.dask.flood(da.ones((4, 4), dtype=int, chunks=2), "nodata").compute()


def test_a_chunk_that_changes_between_its_reads_is_refused():
    reads = itertools.count()
    grid = da.from_array(HOLED, 20).map_blocks(lambda block: block + next(reads))
    with pytest.raises(ValueError, match=r"the chunk at cell .* changed between two reads"):
        quintet.dask.fill(grid).compute()
