"""Prints the Python package's benchmark tables.

Usage: run.py [--all | SECTION...]
"""

import sys
from collections.abc import Callable

import containers
import in_memory
import on_cluster

SECTIONS: dict[str, Callable[[], None]] = {
    "cpp": in_memory.against_cpp,
    "peers": in_memory.against_peers,
    "sorted": containers.lists,
    "sorted-maps": containers.sets_and_dicts,
    "summary": on_cluster.summary_bytes,
    "cluster": on_cluster.against_command,
}
SLOW = {"cluster"}


def main(names: list[str]) -> None:
    if names == ["--all"]:
        names = list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        raise SystemExit(f"the sections are: {', '.join(SECTIONS)}")
    for name in names or [name for name in SECTIONS if name not in SLOW]:
        SECTIONS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
