"""Every way of holding a grid gives the same answer, in the same form."""

import tracemalloc

import numpy as np
import pytest

import quintet
from support import FILLED_PIT, PIT, assert_same, edge_of, plain_fill, plain_flood, terrain

HEIGHTS = terrain((13, 18), seed=1)
HOLED = terrain((13, 18), seed=2, holes=0.4)


def misaligned(array):
    moved = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def field_of_records(array):
    records = np.zeros(array.shape, [("flag", "u1"), ("height", array.dtype)])
    records["height"] = array
    return records["height"]


LAYOUTS = {
    "by columns": np.asfortranarray,
    "window": lambda array: array[2:-1, 3:-2],
    "window by columns": lambda array: array.T[2:-1, 3:-2],
    "every other row": lambda array: array[::2],
    "every other column": lambda array: array[:, ::2],
    "upside down": lambda array: array[::-1],
    "mirrored": lambda array: array[:, ::-1],
    "one row": lambda array: array[::-1][:1],
    "one column": lambda array: array[:, 4:5],
    "one cell": lambda array: array[::-1, ::-1][:1, :1],
    "repeated row": lambda array: np.broadcast_to(array[0], array.shape),
    "overlapping rows": lambda array: np.lib.stride_tricks.sliding_window_view(array[0], 6),
    "misaligned": misaligned,
    "field of records": field_of_records,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_strides_work_and_the_input_is_kept(layout):
    grid = LAYOUTS[layout](HEIGHTS.copy())
    grid.flags.writeable = False
    plain = np.array(grid, order="C")
    corner, mask = (0, grid.shape[1] - 1), plain < 5
    sources = mask.copy()
    sources[corner] = True
    assert_same(quintet.fill(grid), plain_fill(plain))
    assert_same(quintet.flood(grid, [corner, mask]), plain_flood(plain, sources, 4))
    assert quintet.swim(grid) == quintet.swim(plain)
    np.testing.assert_array_equal(grid, plain)


@pytest.mark.parametrize("layout", ["by columns", "window", "window by columns", "every other row"])
def test_layouts_that_allow_it_are_not_copied(layout):
    grid = LAYOUTS[layout](terrain((400, 400), seed=3))
    tracemalloc.start()
    quintet.fill(grid)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grid.nbytes <= peak < 1.2 * grid.nbytes


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", "bBhHiIlLqQefd")
def test_each_dtype_comes_back(code, order):
    dtype = np.dtype(order + code)
    grid = HEIGHTS.astype(dtype)
    assert_same(quintet.fill(grid), plain_fill(HEIGHTS).astype(dtype))
    depth_type = np.float32 if dtype.itemsize <= 2 or code == "f" else np.float64
    assert_same(quintet.fill(grid, depth=True), (plain_fill(HEIGHTS) - HEIGHTS).astype(depth_type))
    assert type(quintet.swim(grid).level) is (float if dtype.kind == "f" else int)
    holed = np.nan_to_num(HOLED, nan=100).astype(dtype)
    expected = np.nan_to_num(plain_flood(HOLED, edge_of(HOLED.shape), 4), nan=100).astype(dtype)
    assert_same(quintet.flood(holed, "edge", nodata=100), expected)


def test_booleans_long_doubles_and_objects():
    assert_same(quintet.fill(HEIGHTS > 30), plain_fill((HEIGHTS > 30) * 1.0) > 0)
    assert_same(quintet.fill(np.array(PIT, np.longdouble)), np.array(FILLED_PIT, np.longdouble))
    assert quintet.fill(np.array([[1, None, 2]])).tolist() == [[1, None, 2]]
    if np.finfo(np.longdouble).bits > 64:
        with pytest.raises(ValueError, match="would be rounded"):
            quintet.fill(np.array(PIT, np.longdouble) / 3)


@pytest.mark.parametrize("shape", [(1, 3, 3), (3, 3, 1), (1, 1, 3, 3)])
def test_a_lone_band_is_kept(shape):
    assert_same(quintet.fill(np.reshape(PIT, shape)), np.reshape(FILLED_PIT, shape))


def test_a_flat_array_is_one_row():
    assert quintet.flood(np.array([1, 3, 2]), (0, 0)).tolist() == [1, 3, 3]


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize("outlets", ["nodata", "outer-nodata", "edge"])
def test_nan_masks_nodata_and_none_mean_the_same(outlets, neighbors):
    expected = plain_fill(HOLED, neighbors, outlets)
    options = {"outlets": outlets, "neighbors": neighbors}
    marked = np.nan_to_num(HOLED, nan=-9999).astype(np.int16)
    masked = np.ma.MaskedArray(np.nan_to_num(HOLED, nan=50), np.isnan(HOLED), fill_value=-1)
    listed = np.ma.masked_equal(marked, -9999).tolist()
    assert_same(quintet.fill(HOLED, **options), expected)
    assert_same(
        quintet.fill(marked, nodata=-9999, **options),
        np.nan_to_num(expected, nan=-9999).astype(np.int16),
    )
    assert_same(quintet.fill(masked, **options), np.ma.masked_invalid(expected))
    assert_same(quintet.fill(masked.T, **options), np.ma.masked_invalid(expected).T)
    assert quintet.fill(masked).fill_value == -1
    assert quintet.fill(listed, **options).tolist() == np.ma.masked_invalid(expected).tolist()
    assert_same(quintet.fill(list(masked), **options).astype(float), np.ma.masked_invalid(expected))


def test_the_kinds_of_no_data_add_up():
    grid = np.ma.MaskedArray([[1, np.nan, -1, 4, 5]], [[0, 0, 0, 1, 0]])
    assert quintet.fill(grid, nodata=-1).tolist() == [[1, None, None, None, 5]]


@pytest.mark.parametrize("nodata", [-9999, -255, 257, 1.5, np.nan, np.inf, 1e300, 10**400])
def test_a_nodata_value_that_does_not_fit_marks_no_cell(nodata):
    assert quintet.fill(np.array(PIT, np.uint8), nodata=nodata).tolist() == FILLED_PIT


@pytest.mark.parametrize("nodata", [-9999.9, -3.40282346639e38, -np.inf, np.float64(0.1)])
def test_a_nodata_value_is_rounded_as_the_cells_were(nodata):
    assert quintet.swim(np.array([[1, nodata, 2]], np.float32), nodata=nodata).level is None


def test_a_nodata_value_past_the_range_is_not_infinity():
    assert quintet.swim(np.array([[1, np.inf, 2]], np.float32), nodata=1e300).level == np.inf


def test_cells_never_reached_are_no_data():
    grid = np.array([[1, -1, 2]], np.int8)
    assert quintet.flood(grid, (0, 0), nodata=-1).tolist() == [[1, -1, -1]]
    assert quintet.flood(np.ma.masked_less(grid, 0), (0, 0)).tolist() == [[1, None, None]]
    assert quintet.flood("[[1,null,2]]", "cell:0,0").tolist() == [[1, None, None]]
    with pytest.raises(ValueError, match="water reaches nothing"):
        quintet.flood(grid, "nodata")
    with pytest.warns(UserWarning, match="water reaches nothing") as caught:
        assert np.isnan(quintet.flood(grid * 1.0, "nodata")).all()
    assert caught[0].filename == __file__


def test_whole_numbers_keep_all_64_bits():
    top = 2**64 - 1
    assert quintet.swim([[top - 2, top - 1], [top, 0]]).level == top - 1
    assert quintet.swim([[2**62 + 1, None], [0, -1]]).level == 2**62 + 1
    assert quintet.swim(np.array([[top - 1, top, 0]], np.uint64), nodata=top).level is None
    assert quintet.fill(np.array(PIT) + 2**62, depth=True)[1, 1] == 6
    assert quintet.flood([[2**62, 2**62 + 2]], (0, 0), level=2**62 + 1).tolist()[0][0] == 1
    for rounded in ([[2**53 + 1, 0.5]], [[top, -1]]):
        with pytest.raises(ValueError, match="would be rounded"):
            quintet.swim(rounded)


def test_a_level_as_printed_wets_its_own_cell():
    depths = quintet.flood(np.array([[0.4, 0.5]], np.float32), (0, 0), level=0.4)
    assert_same(depths, np.array([[0, np.nan]], np.float32))


def test_each_form_of_source():
    mask = HOLED < 4
    expected = plain_flood(HOLED, mask, 4)
    cells = np.argwhere(mask)
    texts = [f"cell:{row},{column}" for row, column in cells]
    with_holes = np.where(mask, 2.0, np.nan)
    masks = (mask, mask.tolist(), mask * 1, (mask * 1).tolist(), with_holes)
    for source in (*masks, cells, cells.tolist(), list(cells), texts):
        assert_same(quintet.flood(HOLED, source=source), expected)
    both = plain_flood(HOLED, mask | edge_of(mask.shape), 8)
    assert_same(quintet.flood(HOLED, ["edge", mask], neighbors=8), both)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: quintet.fill(np.zeros((0, 3))), "the grid has no cells"),
        (lambda: quintet.fill(np.zeros((2, 3, 3))), "pick one band"),
        (lambda: quintet.fill("maps/dem.tif"), "pathlib.Path"),
        (lambda: quintet.swim([[1]], pairs="pairs.csv"), "pairs takes a list"),
        (lambda: quintet.flood(np.eye(2), np.where(np.eye(2))), "as numpy.where gives them"),
        (lambda: quintet.fill(np.float32(1)), "not a single value"),
        (lambda: quintet.fill(np.zeros((2, 2), complex)), "real numbers"),
        (lambda: quintet.fill(np.full((2, 2), np.nan)), "every cell of the grid is no data"),
        (lambda: quintet.fill([[1, object()]]), "is not a number"),
        (lambda: quintet.fill([[1, "high"]]), "is not a number"),
        (lambda: quintet.fill("[[1,\ud800]]"), "surrogates"),
        (lambda: quintet.fill(PIT, neighbors=6), "neighbors takes 4 or 8, not 6"),
        (lambda: quintet.fill(PIT, outlets="sea"), "outlets takes"),
        (lambda: quintet.fill(PIT, threads=-1), "threads takes"),
        (lambda: quintet.fill(PIT, nodata="none"), "nodata takes a number"),
        (lambda: quintet.flood(PIT, []), "source is empty"),
        (lambda: quintet.flood(PIT, None), "source takes"),
        (lambda: quintet.flood(PIT, "sea"), "'sea' is not a source"),
        (lambda: quintet.flood(PIT, "mask:sea.tif"), "give the mask as an array"),
        (lambda: quintet.flood(PIT, np.ones((3, 4), bool)), "the mask is on another grid"),
        (lambda: quintet.flood(np.eye(2), np.eye(2, dtype=int)), "a mask or a table of cells"),
        (lambda: quintet.flood(PIT, "edge", level=np.nan), "level takes a number"),
        (lambda: quintet.flood([[1, None]], (0, 1)), r"cell \[0, 1\] of the grid has no data"),
        (lambda: quintet.swim(PIT, source=(-1, 0)), "source: .*counted from 0"),
        (lambda: quintet.swim(PIT, source=(0.5, 0)), "whole numbers"),
        (lambda: quintet.swim(PIT, target=(3, 0)), "target: cell:3,0 is outside the grid"),
        (lambda: quintet.swim(PIT, target="xy:1,1"), "no map coordinates"),
        (lambda: quintet.swim(PIT, (0, 0), pairs=[]), "pairs cannot be used with"),
        (lambda: quintet.swim(PIT, pairs=[(0, 0, 1)]), "pairs, index 0 takes"),
        (lambda: quintet.swim([[1, None]], pairs=[(0, 0, 0, 0), (0, 0, 0, 1)]), "index 1: .*data"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
