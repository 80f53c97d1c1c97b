"""Python's explanations and pictures are the command's."""

import json
import pickle
import shlex
import subprocess

import pytest

import quintet
from quintet import show
from support import COMMAND

KOCH = "F=F+F--F+F"
CASES = {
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
