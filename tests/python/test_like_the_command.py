"""The functions give the command's JSON keys, values and messages."""

import json
import subprocess

import numpy as np
import pytest
import rasterio
import xarray as xr

import quintet
from support import COMMAND, terrain

FLAGS = {"source": "--from", "target": "--to", "time_limit": "--time-limit"}
HOLED = [[50, 60, 65, 70], [40, None, 10, 21], [30, 22, 25, 20]]
TREE = [4, 2, 6, 1, 3, 5, 7]


def run_command(name, operands, options):
    def word(value):
        return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))

    words = [COMMAND, name, *map(word, operands), "--json"]
    for option, value in options.items():
        words += [FLAGS.get(option, f"--{option}"), *([] if value is True else [word(value)])]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def as_json(value):
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, np.ndarray):
        return np.ma.masked_invalid(value).tolist()
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(
    ("name", "operands", "options"),
    [
        ("swim", [[[0, 2], [1, 3]]], {}),
        ("swim", [HOLED], {"source": "cell:1,2", "target": [1, 0], "neighbors": 8}),
        ("swim", ["Input: grid = [[1,null],[null,1]]"], {}),
        ("swim", ["1000;1000,00002\n1000,00001;1000"], {}),
        ("slide", [[[4, 1, 2], [5, 0, 3]]], {}),
        ("slide", ["board = [[1,2,3],[5,4,0]]"], {}),
        ("slide", ["1 3 4/8 0 2/7 6 5"], {"goal": "snail", "time_limit": 0}),
        ("slide", [[3, 8, 1, 6, 5, 4, 0, 2, 7]], {"fast": True}),
        ("slide", ["413726580"], {"time_limit": "10m"}),
        ("slide", ["4 1 2/5 0 3"], {"moves": "rdl2"}),
        ("slide", ["4 1 2/5 0 3"], {"moves": "LR2DL2U", "shorten": True}),
        ("slide", ["1 0/3 2"], {"goal": [[1, 2], [3, 0]]}),
        ("swap", ["RXXLRXRXL", "XRLXXRRLX"], {}),
        ("swap", ['start = "RXXL", result = "XLRX"'], {}),
        ("swap", ["r_ .\nl", "X X R L"], {}),
        ("swap", ["RL", "RX"], {}),
        ("split", [TREE, 2], {}),
        ("split", ["root = [0,-5,5], target = -1"], {}),
        ("split", [[], 2**63 - 1], {}),
    ],
)
def test_results_carry_the_json_keys(name, operands, options):
    expected = json.loads(run_command(name, operands, options).stdout)
    del expected["format"]  # The version of the saved file.
    result = getattr(quintet, name)(*operands, **options)
    for key in ("command", "input", "answer", *expected):
        assert as_json(getattr(result, key)) == expected[key], key


@pytest.mark.parametrize(
    ("name", "operands", "options"),
    [
        ("fill", [HOLED], {}),
        ("fill", [HOLED], {"outlets": "edge", "neighbors": 4}),
        ("fill", [HOLED], {"outlets": "outer-nodata", "depth": True}),
        ("flood", [HOLED], {"source": "nodata"}),
        ("flood", [HOLED], {"source": "cell:2,3", "level": 22.5}),
        ("symbol", [4, 5], {}),
        ("symbol", ["N = 4, K = 5"], {}),
        ("symbol", ["inf", "10^18"], {"preset": "fibonacci", "length": 20}),
        ("symbol", [9, 7], {"rules": "a=ab,b=a", "start": "b", "coding": "a=é", "length": 5}),
    ],
)
def test_plain_results_are_the_json_answer(name, operands, options):
    expected = json.loads(run_command(name, operands, options).stdout)["answer"]
    assert as_json(getattr(quintet, name)(*operands, **options)) == expected


@pytest.mark.parametrize(
    ("name", "operands", "options"),
    [
        ("swim", [[[0, 2], [1]]], {}),
        ("swim", [[[None, None]]], {}),
        ("swim", ["[[0,2],[1,x]]"], {}),
        ("fill", [[]], {}),
        ("slide", [[[1, 2, 3], [4, 4, 0]]], {}),
        ("slide", ["4 1 2/5 0 3"], {"moves": "RDL3"}),
        ("slide", ["4 1 2/5 0 3"], {"moves": "RD", "shorten": True}),
        ("slide", ["1 2/3 0"], {"goal": "1 2 3/4 5 0"}),
        ("swap", ["RX", "XRX"], {}),
        ("swap", ["LXXQ", "XXLX"], {}),
        ("split", [[5, 1, 7, None, None, 3, 8], 4], {}),
        ("split", [TREE, 2**63], {}),
        ("symbol", [1, 2], {}),
        ("symbol", [0, 1], {}),
        ("symbol", [4, 5], {"preset": "unheard-of"}),
        ("symbol", ["inf", 5], {"rules": "0=10,1=01"}),
        ("symbol", ["inf", "10^999999"], {}),
    ],
)
def test_errors_carry_the_commands_message(name, operands, options):
    refusal = run_command(name, operands, options)
    with pytest.raises(ValueError, match=r"\w") as caught:
        getattr(quintet, name)(*operands, **options)
    assert str(caught.value) in refusal.stderr
    assert refusal.returncode == (3 if isinstance(caught.value, quintet.LimitError) else 2)


def test_a_depth_that_binary_cannot_hold_is_the_same():
    expected = json.loads(run_command("flood", [[[2]]], {"source": "edge", "level": 2.3}).stdout)
    depths = quintet.flood(np.array([[2]], np.int32), "edge", level=2.3)
    assert depths.tolist() == expected["answer"] == [[0.3]]


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (-0.3, 60.7)])
@pytest.mark.parametrize("code", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"])
def test_rasters_of_every_cell_type_give_the_same_bits(tmp_path, code, scale, offset):
    heights = terrain((9, 11), seed=8, holes=0.05)
    cells = np.nan_to_num(heights * (1.01 if code[0] == "f" else 1), nan=111).astype(code)
    path, out = str(tmp_path / "in.tif"), str(tmp_path / "out.tif")
    layout = {"count": 1, "height": 9, "width": 11, "transform": rasterio.Affine.scale(2, -2)}
    with rasterio.open(path, "w", dtype=cells.dtype, nodata=111, **layout) as file:
        file.scales, file.offsets = [scale], [offset]
        file.write(cells, 1)
    grid = xr.DataArray(cells, attrs={"nodata": 111, "scale_factor": scale, "add_offset": offset})

    # The command prints an unscaled level in the fewest digits that read back as the same cell.
    printed = json.loads(run_command("swim", [path], {}).stdout)["answer"]
    assert quintet.swim(grid).level == (cells.dtype.type(printed).item() if scale == 1 else printed)
    for name, options in [
        ("fill", {"neighbors": 4}),
        ("fill", {"neighbors": 4, "depth": True}),
        ("flood", {"source": "edge", "level": 52.3}),
    ]:
        assert run_command(name, [path, out], {**options, "overwrite": True}).returncode == 0
        with rasterio.open(out) as file:
            expected = file.read(1)
        result = getattr(quintet, name)(grid, **options).values
        assert len(np.unique(result)) > 5
        assert (result.dtype, result.tobytes()) == (expected.dtype, expected.tobytes())
