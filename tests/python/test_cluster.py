"""A real cluster: a scheduler and two worker processes on loopback."""

import gc
import os
import signal

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, get_worker, wait

import quintet.dask
from support import assert_same, terrain

CHUNKS = ((100, 1, 37, 162, 200), (250, 3, 97, 50, 1, 199))
PATIENCE = 600


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("workers"),
    )
    # By default a cluster gives up a killed worker that takes 15 s to start again.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": PATIENCE})
    with patience, cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def heights():
    heights = terrain((500, 600), seed=8, holes=0.02).astype(np.float32)
    heights[90:150, 240:360] = heights[300:305, :500] = np.nan
    return heights


def test_chunks_are_read_only_where_their_annotation_says(client, heights):
    chosen = min(client.nthreads())

    def read(block):
        assert get_worker().address == chosen
        return block

    with dask.annotate(workers=[chosen]):
        grid = da.from_array(heights, CHUNKS).map_blocks(read, meta=heights[:0, :0])
    with dask.config.set({"optimization.fuse.active": False}):
        filled = quintet.dask.fill(grid, outlets="outer-nodata").compute()
    assert_same(filled, quintet.fill(heights, outlets="outer-nodata"))


def test_results_equal_those_in_memory(client, heights):
    grid = da.from_array(heights, CHUNKS).persist()
    for outlets in ("nodata", "outer-nodata", "edge"):
        filled = quintet.dask.fill(grid, outlets=outlets)
        assert_same(filled.compute(), quintet.fill(heights, outlets=outlets))
    flooded = quintet.dask.flood(grid, [(0, 0), grid == 0], level=60)
    assert_same(flooded.compute(), quintet.flood(heights, [(0, 0), heights == 0], level=60))


def test_a_result_keeps_its_persisted_grid_alive(client, heights):
    filled = quintet.dask.fill(-da.from_array(heights + 1, 300).persist())
    gc.collect()
    assert_same(filled.compute(), quintet.fill(-(heights + 1)))


def test_only_summaries_travel(client, heights, tmp_path):
    def received(dask_worker):
        return [key for entry in dask_worker.transfer_incoming_log for key in entry["keys"]]

    da.from_array(heights, 50).to_zarr(tmp_path / "heights.zarr")
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())
    filled = quintet.dask.fill(da.from_zarr(tmp_path / "heights.zarr")).persist()
    wait(filled)
    moved = [key for keys in client.run(received).values() for key in keys]
    steps = {key[0].split("-")[1] for key in moved if isinstance(key, tuple)}
    assert set() < steps <= {"summarize", "join", "spread", "border"}
    assert_same(filled.compute(), quintet.fill(heights))


@pytest.mark.parametrize("fatal_read", [1, 2], ids=["summarizing", "finishing"])
def test_a_worker_may_be_killed_in_mid_run(client, heights, tmp_path, fatal_read):
    log, test_process = tmp_path / "reads", os.getpid()

    def read(block, block_id=None):
        if block_id == (3, 2) and os.getpid() != test_process:
            with log.open("a") as file:
                print(os.getpid(), file=file)
            if len(log.read_text().split()) == fatal_read:
                os.kill(os.getpid(), signal.SIGKILL)
        return block

    client.wait_for_workers(2, timeout=PATIENCE)
    grid = da.from_array(heights, CHUNKS).map_blocks(read, meta=heights[:0, :0])
    filled = client.compute(quintet.dask.fill(grid)).result(timeout=PATIENCE)
    assert_same(filled, quintet.fill(heights))
    readers = log.read_text().split()
    assert readers[fatal_read - 1] != readers[fatal_read]
