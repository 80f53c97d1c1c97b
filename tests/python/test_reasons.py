"""Python's explanations and pictures are the command's."""

import json
import pickle
import shlex
import subprocess
import weakref

import numpy as np
import pytest

import quintet
from quintet import show
from support import COMMAND, hills, write_raster

KOCH = "F=F+F--F+F"
BOWLS = "[[9,9,9,9,9,9],[9,1,5,7,2,9],[9,9,6,null,3,8],[9,9,4,9,9,9]]"
CASES = {
    f"swim {BOWLS} --from 1,1 --to 2,4": lambda: quintet.swim(BOWLS, (1, 1), (2, 4), route=False),
    "swim [[1,null,2]]": lambda: show(quintet.swim, [[1, None, 2]]),
    f"flood {BOWLS} --from edge": lambda: show(quintet.flood, BOWLS, "edge"),
    f"flood {BOWLS} --from nodata:2,3 --level 6": lambda: show(
        quintet.flood, BOWLS, "nodata:2,3", level=6
    ),
    f"fill {BOWLS} --outlets edge --sink 1,1": lambda: show(
        quintet.fill, BOWLS, outlets="edge", sink=(1, 1)
    ),
    f"drain {BOWLS} --codes taudem --gauge 2,2": lambda: quintet.drain(
        BOWLS, codes="taudem", gauge=(2, 2)
    ),
    "drain [[1,4],[1,0]] --directions": lambda: quintet.drain([[1, 4], [1, 0]], directions=True),
    f"hollows {BOWLS} --outlets edge": lambda: quintet.hollows(BOWLS, outlets="edge"),
    f"rain {BOWLS} --rain 0.25": lambda: quintet.rain(BOWLS, 0.25),
    "slide '4 1 2/5 0 3'": lambda: quintet.slide("4 1 2/5 0 3"),
    "slide '1 2 3/5 4 0' --goal first": lambda: quintet.slide("1 2 3/5 4 0", "first"),
    "slide '1 2 3/5 4 0'": lambda: quintet.slide("1 2 3/5 4 0"),
    "swap RRXXXL XXRRLX": lambda: quintet.swap("RRXXXL", "XXRRLX"),
    "swap XR RX": lambda: quintet.swap("XR", "RX"),
    "split [4,2,6,1,3] 2": lambda: quintet.split([4, 2, 6, 1, 3], 2),
    "split [] 2": lambda: show(quintet.split, [], 2),
    "symbol 6 22": lambda: show(quintet.symbol, 6, 22),
    "symbol 6 22 --count": lambda: show(quintet.symbol, 6, 22, count=True),
    "symbol inf 5 --select 1": lambda: show(quintet.symbol, "inf", 5, select="1"),
    f"symbol 3 --row --rules {KOCH} --turtle 60": lambda: show(
        quintet.symbol, 3, row=True, rules=KOCH, turtle=60
    ),
    f"symbol 3 4 --length 9 --rules {KOCH} --turtle 60": lambda: show(
        quintet.symbol, 3, 4, length=9, rules=KOCH, turtle=60
    ),
}


def assert_like_the_command(result, words, folder, extensions=("svg", "html")):
    for extension in extensions:
        theirs, ours = folder / f"command.{extension}", folder / f"python.{extension}"
        options = ["--json", "--explain", "--picture", theirs, "--title", "A <title>"]
        printed = subprocess.run([COMMAND, *words, *options], capture_output=True, check=True)
        result.picture(ours, title="A <title>")
        assert ours.read_bytes() == theirs.read_bytes()
    assert result.explain() == json.loads(printed.stdout)["explanation"]
    assert result._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("line", CASES)
def test_reasons_are_the_commands(line, tmp_path):
    assert_like_the_command(CASES[line](), shlex.split(line), tmp_path)


DIKE = {"type": "LineString", "coordinates": [[500_305, 4_999_995], [500_305, 4_999_405]]}
MAPS = {
    "swim --from cell:20,10 --to edge": lambda dem: quintet.swim(dem, (20, 10), "edge"),
    "flood --from edge --levels 0:20:5 --wall dike.json:50": lambda dem: show(
        quintet.flood, dem, "edge", levels="0:20:5", wall=(DIKE, 50)
    ),
    "fill --z-unit ft": lambda dem: show(quintet.fill, dem, z_unit="ft"),
    "drain --threshold 1ha": lambda dem: quintet.drain(dem, threshold="1ha"),
    "hollows --min-volume 100": lambda dem: quintet.hollows(dem, min_volume=100),
    "rain --rain 30mm": lambda dem: quintet.rain(dem, "30mm"),
}


@pytest.mark.parametrize("line", MAPS)
def test_maps_of_a_raster_are_the_commands(line, tmp_path, monkeypatch):
    pytest.importorskip("rioxarray")
    monkeypatch.chdir(tmp_path)
    crs = {"type": "name", "properties": {"name": "EPSG:32631"}}
    (tmp_path / "dike.json").write_text(json.dumps({**DIKE, "crs": crs}))
    dem = write_raster(tmp_path / "dem.tif", hills(60, 90))
    command, *options = shlex.split(line)
    assert_like_the_command(MAPS[line](dem), [command, dem, *options], tmp_path, ("svg", "png"))


def test_a_result_keeps_no_large_grid_and_draws_no_other_one():
    heights = np.zeros((1100, 1000))
    result, watch = quintet.swim(heights, target=(0, 1)), weakref.ref(heights)
    del heights
    assert watch() is None
    small = np.array([[0, 2], [1, 3]])
    changed = quintet.swim(small)
    pickled = pickle.loads(pickle.dumps(changed))
    assert pickled == changed
    small[1, 1] = 4
    for own, message in ((result, "quintet.show"), (pickled, "pickled"), (changed, "changed")):
        assert own._repr_svg_() is None
        with pytest.raises(ValueError, match=message):
            own.explain()


def test_a_picture_replaces_nothing_unasked(tmp_path):
    result = pickle.loads(pickle.dumps(quintet.swap("RX", "XR")))
    path = tmp_path / "old.svg"
    path.write_text("old")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        result.picture(path)
    with pytest.raises(ValueError, match=r"ends in \.svg or \.html"):
        result.picture(tmp_path / "new.png")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    result.picture(path, overwrite=True)
    assert path.read_text() == result._repr_svg_()


def test_show_keeps_the_answer_and_says_what_it_cannot_draw(tmp_path):
    assert show(quintet.symbol, 3, row=True).answer == "0110"
    with pytest.raises(ValueError, match="needs k"):
        show(quintet.symbol, 3, size=True).picture(tmp_path / "size.svg")
    with pytest.raises(ValueError, match=r"quintet\.show"):
        quintet.symbol(3, row=True, turtle=60)
    with pytest.raises(ValueError, match="no explanation or picture"):
        show(quintet.generate, "swap")
