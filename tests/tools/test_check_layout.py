import subprocess
import sys

import pytest

from support import ROOT


@pytest.mark.parametrize(
    ("source", "header", "allowed"),
    [
        ("src/terrain/command/a.cpp", "terrain/gis/b.hpp", True),
        ("src/terrain/command/a.cpp", "check/terrain/b.hpp", True),
        ("src/terrain/study/a.cpp", "common/text/b.hpp", True),
        ("src/terrain/study/a.cpp", "terrain/text/b.hpp", False),
        ("src/terrain/study/a.cpp", "terrain/gis/b.hpp", False),
        ("src/terrain/engine/a.cpp", "common/text/b.hpp", False),
        ("src/terrain/engine/a.cpp", "check/terrain/b.hpp", False),
        ("src/terrain/engine/a.cpp", "../text/b.hpp", False),
        ("src/terrain/command/a.cpp", "check/word/b.hpp", False),
        ("src/lane/text/a.cpp", "word/text/b.hpp", False),
        ("src/lane/text/a.cpp", "quintet/word.hpp", False),
        ("src/common/text/a.cpp", "lane/engine/b.hpp", False),
        ("src/check/lane/a.cpp", "quintet/lane.hpp", False),
        ("src/app/a.cpp", "lane/engine/b.hpp", False),
        ("include/quintet/lane.hpp", "lane/engine/b.hpp", False),
        ("python/bindings/a.cpp", "terrain/command/b.hpp", False),
    ],
)
def test_an_include_against_the_layout_fails(source, header, allowed, tmp_path):
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text(f'\n#include "{header}"\n')
    done = subprocess.run(
        [sys.executable, ROOT / "tools/check_layout.py", tmp_path], capture_output=True, text=True
    )
    assert done.returncode == (0 if allowed else 1)
    assert (f"{source}:2:" in done.stderr) != allowed
