"""Threads, signals and imports."""

import linecache
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import quintet
from support import HARD_BOARD, terrain

GRID = terrain((300, 300), seed=5)
LANE = "RX" * 2_000_000


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: quintet.fill(GRID), "_core.solve("),
        (lambda: quintet.swim(GRID), "_core.swim("),
        (lambda: quintet.slide("3 8 1/6 5 4/0 2 7"), "solver.solve("),
        (lambda: quintet.swap(LANE, LANE), "_core.can_transform("),
        (lambda: quintet.split("[1" + ",null" * 100_000 + "]", 1), "_core.split("),
        (lambda: quintet.symbol("inf", 1, length=10**7), "sequence.slice("),
    ],
)
def test_the_gil_is_released(call, line):
    def work():
        for _ in range(2000):
            if not seen:
                call()

    seen = False
    worker = threading.Thread(target=work)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now this thread runs only where the worker lets go.
    try:
        worker.start()
        while not seen and (frame := sys._current_frames().get(worker.ident)):
            seen = line in linecache.getline(frame.f_code.co_filename, frame.f_lineno)
            time.sleep(0.0001)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen


def search_until_signalled(handler, time_limit):
    previous = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        timer.start()
        return quintet.slide(HARD_BOARD, "first", time_limit=time_limit)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)


def test_ctrl_c_interrupts_a_search_of_hours():
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        search_until_signalled(signal.default_int_handler, time_limit=120)
    assert time.monotonic() - began < 100
    assert quintet.slide("1 2 3/4 0 5", time_limit=120).answer == 1


def test_a_handler_that_returns_lets_the_work_go_on():
    calls, began = [], time.monotonic()
    with pytest.warns(UserWarning, match="time limit"):
        search_until_signalled(lambda *_: calls.append(1), time_limit=0.6)
    assert calls == [1]
    assert time.monotonic() - began >= 0.6


def test_many_threads_may_call_at_once():
    def solve(_):
        board = quintet.slide("3 8 1/6 5 4/0 2 7")
        return board.answer, quintet.symbol(200, 2**199), quintet.fill(GRID).sum()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(solve, range(12))) == {(26, "1", quintet.fill(GRID, threads=1).sum())}


def test_the_package_needs_neither_dask_nor_xarray():
    program = """
import sys
sys.modules.update(dask=None, xarray=None)
import quintet
print(quintet.fill([[1, 2]]).tolist())
quintet.dask
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[[1, 2]]\n"
    assert "install quintet-solvers with its [dask] extra" in run.stderr
