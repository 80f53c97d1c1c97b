"""Fails if an include runs against the layout that docs/architecture.md describes."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PROBLEMS = ("terrain", "puzzle", "lane", "tree", "word")

# The rooms that each room may include besides itself, in its own folder and in common/.
ROOMS_BELOW = {
    "core": set(),
    "engine": {"core"},
    "study": {"engine", "core"},
    "gis": {"study", "engine", "core"},
    "text": {"study", "engine", "core"},
    "picture": {"text", "study", "engine", "core"},
    "command": {"picture", "text", "gis", "study", "engine", "core"},
}
PUBLIC_TO_ALL = ("quintet/control.hpp", "quintet/error.hpp")
INCLUDE = re.compile(r'#\s*(?:include|define HWY_TARGET_INCLUDE)\s*(?:"([^"]+)"|<(quintet/[^>]+)>)')


def place_of(path: str) -> tuple[str, str]:
    """The folder and room of a path below src/. A public header is part of its engine."""
    if path in PUBLIC_TO_ALL:
        return "common", "core"
    folder, room, *_ = [*path.split("/"), ""]
    if folder == "quintet":
        name = room.removesuffix(".hpp")
        return name if name in PROBLEMS else "tree", "engine"
    return folder, room


def may_include(source: str, header: str) -> bool:
    folder, room = place_of(source)
    header_folder, header_room = place_of(header)
    if ".." in header.split("/"):
        return False
    if source.startswith("quintet/") and not header.startswith("quintet/"):
        return False
    if folder == "app":
        return header_folder in ("app", "common", "check") or header_room == "command"
    if folder == "check":
        return header_folder == "check" or header in PUBLIC_TO_ALL
    if folder == "teach":
        if room == "generate":  # Python links it, and a board's answer needs the engine.
            return header == "quintet/puzzle.hpp" or (
                header_folder in ("teach", "common", "check") and header_room != "command"
            )
        return header_folder in ("teach", "common", "check")
    if folder == "python":
        if (header_folder, header_room) == ("teach", "generate"):
            return True
        return header_folder in (*PROBLEMS, "common") and header_room not in ("command", "gis")
    if header_folder == "check":
        return room == "command" and header_room not in set(PROBLEMS) - {folder}
    if header_folder not in (folder, "common") or room not in ROOMS_BELOW:
        return False
    # Numbers and the decoding of bytes are common text, which these two rooms need as well.
    if room in ("study", "gis") and (header_folder, header_room) == ("common", "text"):
        return True
    return header_room == room or header_room in ROOMS_BELOW[room]


def faults(root: Path) -> Iterator[str]:
    for base, folder in (("src", "."), ("include", "."), (".", "python")):
        for file in sorted((root / base / folder).rglob("*.[ch]pp")):
            source = file.relative_to(root / base).as_posix()
            for number, line in enumerate(file.read_text().splitlines(), 1):
                match = INCLUDE.match(line)
                header = match and (match[1] or match[2])
                if header and "/" in header and not may_include(source, header):
                    yield f"{file.relative_to(root)}:{number}: the layout forbids {header} here"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1] if sys.argv[1:] else "."))) or None)
