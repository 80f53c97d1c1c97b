"""Clocks, tables, and the C++ side of the benchmarks."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

BUILD = Path(__file__).resolve().parents[2] / "build"

Heights: TypeAlias = NDArray[np.float32]
T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def require(holds: bool, what: str) -> None:
    """A fast wrong answer is no result."""
    if not holds:
        raise SystemExit(f"benchmark failed: it is not so that {what}")


@contextmanager
def fractal(side: int) -> Iterator[tuple[Heights, Callable[[], float]]]:
    """A square grid, and a function that has C++ fill it and gives the seconds that took."""
    with tempfile.NamedTemporaryFile() as file:
        command = [str(BUILD / "bench/bench_python"), str(side), file.name]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            requests, replies = program.stdin, program.stdout
            assert requests is not None
            assert replies is not None

            def fill_in_cpp() -> float:
                requests.write(b"\n")
                requests.flush()
                return float(replies.readline())

            replies.readline()
            yield np.fromfile(file.name, np.float32).reshape(side, side), fill_in_cpp
