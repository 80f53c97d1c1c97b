"""Uses an installed Python package. With the argument `dask`, its extra too."""

import importlib.metadata
import sys
from pathlib import Path

import quintet

files = {str(file) for file in importlib.metadata.files("quintet-solvers")}
assert {"quintet/py.typed", "quintet/_core.pyi"} <= files
assert all(
    file.startswith(("quintet/", "quintet_solvers-", "quintet_solvers.libs/")) for file in files
)
assert Path(quintet.__file__).is_relative_to(sys.prefix)
assert quintet.__version__ == importlib.metadata.version("quintet-solvers")
assert "gdal" not in Path("/proc/self/maps").read_text()

assert quintet.swim([[0, 2], [1, 3]]).level == 3
assert quintet.slide([[1, 2, 3], [4, 0, 5]]).answer == 1
assert quintet.swap("RXXLRXRXL", "XRLXXRRLX").answer
assert quintet.split([2, 1], 1).answer == [[1], [2]]
assert quintet.symbol(200, 2**199) == "1"

if sys.argv[1:] == ["dask"]:
    assert importlib.metadata.version("distributed")
    assert quintet.dask.flood([[1, 3, 2]], (0, 0)).compute().tolist() == [[1, 3, 3]]
