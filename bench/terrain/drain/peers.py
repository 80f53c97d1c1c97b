"""Runs another tool's drainage on raw arrays in files, for the benchmark beside this script.

peers.py time PEER HEIGHTS TYPE ROWS COLUMNS
    Prints the seconds that PEER takes from raw heights to accumulation.
peers.py compare PEER DIRECTIONS COUNTS ROWS COLUMNS
    Prints how many cells of COUNTS differ from PEER's accumulation of DIRECTIONS.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

os.environ.update(OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import numpy as np

NO_DATA = 255


def drain_with_topotoolbox(heights: Any) -> None:
    import topotoolbox

    grid = topotoolbox.GridObject()
    grid.z = heights
    grid.cellsize = 1.0
    topotoolbox.FlowObject(grid).flow_accumulation()


def drain_with_pyflwdir(heights: Any) -> None:
    import pyflwdir

    pyflwdir.from_dem(heights, nodata=-32768).upstream_area()


def count_with_pyflwdir(directions: Any) -> Any:
    import pyflwdir

    codes = np.where(directions == NO_DATA, np.uint8(247), directions)
    return pyflwdir.from_array(codes, ftype="d8").upstream_area()


def count_with_pysheds(directions: Any) -> Any:
    # pysheds 0.5 calls a function that NumPy 2.4 removed.
    vars(np).setdefault("in1d", lambda values, among: np.isin(np.ravel(values), among))
    from pysheds.grid import Grid
    from pysheds.view import Raster, ViewFinder

    # pysheds takes 0 for no data, and -2 for a cell where water ends.
    codes = np.select(
        [directions == NO_DATA, directions == 0], [0, -2], directions.astype(np.int64)
    )
    view = ViewFinder(shape=codes.shape, nodata=np.int64(0))
    return Grid(view).accumulation(Raster(codes, view))


def seconds_to_drain(drain: Callable[[Any], None], heights: Any) -> float:
    # The first call imports the peer, and has Numba compile it.
    drain(heights[:50, :50].copy())
    start = time.perf_counter()
    drain(heights)
    return time.perf_counter() - start


def main() -> None:
    task, peer, path, other, rows, columns = sys.argv[1:]
    shape = int(rows), int(columns)
    if task == "time":
        heights = np.fromfile(path, other).reshape(shape)
        if peer == "TopoToolbox":
            print(seconds_to_drain(drain_with_topotoolbox, heights.astype(np.float32)))
        else:
            print(seconds_to_drain(drain_with_pyflwdir, heights))
        return
    directions = np.fromfile(path, np.uint8).reshape(shape)
    ours = np.fromfile(other, np.uint64).reshape(shape)
    theirs = {"pyflwdir": count_with_pyflwdir, "pysheds": count_with_pysheds}[peer](directions)
    print(np.count_nonzero((np.asarray(theirs) != ours) & (directions != NO_DATA)))


if __name__ == "__main__":
    main()
