"""Uses every function, option and result of the Python package as release bfe328f had them."""

import math
import pickle

import dask.array as da
import numpy as np
import pytest
import xarray as xr

import quintet
import quintet.dask

assert isinstance(quintet.__version__, str)
rows = [[7, 9, 7], [9, 1, 8], [7, 9, 9]]
heights = np.array(rows, np.float32)
filled = [[7, 9, 7], [9, 7, 8], [7, 9, 9]]
coast = np.array([[-9999, 1, 4, 2], [-9999, 2, 5, 1]], np.int16)
labelled = xr.DataArray(heights, {"y": [25.0, 15.0, 5.0], "x": [5.0, 15.0, 25.0]}, ("y", "x"))

crossing = quintet.swim([[0, 2], [1, 3]], (0, 0), (1, 1), neighbors=4, route=True, threads=1)
assert isinstance(crossing, quintet.SwimResult)
assert (crossing.command, crossing.answer, crossing.level) == ("swim", 3, 3)
assert (crossing.pass_, list(crossing.route)) == ((1, 1), [(0, 0), (0, 1), (1, 1)])
assert crossing.input["neighbors"] == 4
assert crossing.stats["solve_seconds"] >= 0
assert pickle.loads(pickle.dumps(crossing)).level == 3
assert quintet.swim("[[1,9],[9,1]]", neighbors=8, route=False).level == 1
assert quintet.swim([[1, None], [None, 1]]).level is None
assert quintet.swim(coast, source=(0, 1), target=(1, 3), nodata=-9999).level == 4
assert quintet.swim(labelled, source="xy:15,15", target="xy:25,25").level == 8
pairs = quintet.swim([[1, 7, 2, 4]], pairs=[((0, 0), (0, 2)), ((0, 2), (0, 3))])
assert isinstance(pairs, quintet.PairsResult)
assert pairs.answer == pairs.level == [7, 4]

assert quintet.fill(rows).tolist() == filled
assert quintet.fill(heights, neighbors=4, outlets="edge", threads=2)[1, 1] == 8
assert quintet.fill(heights, outlets="outer-nodata", depth=True)[1, 1] == 6
assert quintet.fill(np.ma.masked_equal(heights, 8)).mask[1, 2]
assert quintet.fill(coast, nodata=-9999).dtype == np.int16
assert quintet.fill(labelled).sel(x=15, y=15) == 7
packed = labelled.astype(np.int16).assign_attrs(scale_factor=0.5, add_offset=10.0)
assert quintet.fill(packed, depth=True)[1, 1] == 3

assert quintet.flood([[1, 3, 2, 5]], (0, 0)).tolist() == [[1, 3, 3, 5]]
assert quintet.flood(heights, source="edge", neighbors=8, threads=1).tolist() == filled
assert quintet.flood(heights, source=heights == 1)[0, 2] == 8
assert quintet.flood(heights, source=np.argwhere(heights == 1))[0, 2] == 8
assert quintet.flood(heights, source=[(1, 1), "cell:0,2"])[0, 2] == 7
depths = quintet.flood(coast, source="nodata", nodata=-9999, level=3)
assert depths.dtype == np.float32
np.testing.assert_equal(depths, [[np.nan, 2, np.nan, np.nan], [np.nan, 1, np.nan, np.nan]])

lazy = da.from_array(heights, chunks=2)
assert quintet.dask.fill(lazy).compute().tolist() == filled
assert quintet.dask.fill(lazy, neighbors=4, outlets="edge", depth=True, nodata=0)[1, 1] == 7
assert quintet.dask.flood(lazy, source=(1, 1), neighbors=4, nodata=0).compute()[0, 2] == 8
assert quintet.dask.flood(labelled.chunk(2), source="xy:15,15", level=8.5).compute()[1, 1] == 7.5

solution = quintet.slide("4 1 2/5 0 3", goal="last", time_limit=60, threads=1)
assert isinstance(solution, quintet.SlideResult)
assert (solution.answer, solution.moves, list(solution.tiles)) == (5, "RDLLU", [5, 4, 1, 2, 3])
assert (solution.optimal, solution.lower_bound) == (True, 5)
assert quintet.slide([[1, 2, 3], [5, 4, 0]]).answer == -1
assert quintet.slide(np.array([[1, 0], [2, 3]]), "first").answer == 1
assert quintet.slide("4 1 2/5 0 3", fast=True).answer >= 5

traffic = quintet.swap("RRXXXL", "XXRRLX")
assert isinstance(traffic, quintet.SwapResult)
assert (bool(traffic), traffic.answer, traffic.moves, traffic.rounds) == (True, True, 5, 3)
assert [tuple(move) for move in traffic.plan] == [(1, 3), (0, 2), (5, 4)]
assert quintet.swap("RXXL", "XLRX").obstacle == quintet.Obstacle(kind="order", start=0, end=1)
assert quintet.swap('start = "XL", end = "LX"')

halves = quintet.split([4, 2, 6, 1, 3, 5, 7], 2)
assert isinstance(halves, quintet.SplitResult)
assert halves.answer == [[2, 1], [4, 3, 6, None, None, 5, 7]]
assert isinstance(halves.relinked[0], quintet.Relink)
assert halves.relinked[0].parent == 4
assert quintet.split("root = [0,-5,5], target = -1").answer == [[-5], [0, None, 5]]

assert quintet.symbol(200, 2**199) == "1"
assert quintet.symbol(math.inf, 1, preset="fibonacci", length=8) == "01001010"
assert quintet.symbol(3, 1, rules="a=ab,b=a", start="b", coding="a=x,b=yz", length=3) == "xyz"
assert quintet.symbol(4, 5, count=True) == {"0": 2, "1": 3}
assert quintet.symbol(math.inf, 3, select="1") == 5
assert quintet.symbol(101, size=True) == 2**100

with pytest.raises(ValueError, match="Q"):
    quintet.swap("RX", "RQ")
with pytest.raises(quintet.LimitError):
    quintet.symbol(10**9, size=True)
assert issubclass(quintet.LimitError, ValueError)
