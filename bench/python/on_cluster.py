"""`quintet.dask.fill`: the size of its summaries, and its time against the command's."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import numpy as np
import rasterio
import rioxarray
import zarr
from distributed import Client, LocalCluster

import quintet.dask
from harness import BUILD, Heights, duration, fractal, require, row, table, timed

CHUNK = 2048


def summary_bytes() -> None:
    with fractal(4 * CHUNK) as (heights, _):
        grid = da.from_array(heights, name=False)
    table("What travels for one tile of float32", "Tile", "Summary", "Border", "Share of the tile")
    for side in (512, CHUNK):
        graph = dict(quintet.dask.fill(grid[: 4 * side, : 4 * side].rechunk(side)).dask)
        # The tiles at [1, 1] to [2, 2] have no side on the grid's edge.
        inner = [key for key in graph if isinstance(key, tuple) and set(key[-2:]) <= {1, 2}]
        keys = [[key for key in inner if step in key[0]] for step in ("-summarize-", "-border-")]
        summaries, borders = dask.get(graph, keys)
        up = np.mean([len(summary.packed) for summary in summaries])
        down = np.mean([len(border) for border in borders])
        row(f"{side}²", f"{up:,.0f} B", f"{down:,.0f} B", f"{(up + down) / (4 * side**2):.2%}")


def write_mirrored(path: Path, heights: Heights, side: int) -> None:
    """A GeoTIFF of `heights` and its mirror images."""
    turns = np.arange(side) % (2 * len(heights))
    index = np.minimum(turns, 2 * len(heights) - 1 - turns)
    layout = {"tiled": True, "blockxsize": 512, "blockysize": 512}
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(10, 0, 400_000, 0, -10, 5_000_000)}
    with rasterio.open(
        path, "w", "GTiff", side, side, 1, dtype="float32", **layout, **place
    ) as out:
        for top in range(0, side, 512):
            band = heights[index[top : top + 512]].take(index, axis=1)
            out.write(band, 1, window=((top, top + len(band)), (0, side)))


def fill_with_dask(source: Path, target: Path) -> None:
    grid = rioxarray.open_rasterio(source, chunks={"y": CHUNK, "x": CHUNK}, lock=False, cache=False)
    filled = quintet.dask.fill(grid).to_dataset(name="height")
    filled.to_zarr(target, encoding={"height": {"compressors": None}}, consolidated=False)


def peak_bytes() -> int:
    """Of this process alone: `getrusage` would count the peak of the one that started it."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024


def require_same(raster: Path, store: Path, side: int) -> None:
    ours: Any = zarr.open_array(store / "height")
    with rasterio.open(raster) as theirs:
        for top in range(0, side, CHUNK):
            bottom = min(top + CHUNK, side)
            band = theirs.read(1, window=((top, bottom), (0, side)))
            require(np.array_equal(band, ours[0, top:bottom]), "Dask gives the command's levels")


def against_command(side: int = 20_000) -> None:
    with tempfile.TemporaryDirectory() as name:
        source, raster, store = (Path(name, file) for file in ("in.tif", "out.tif", "out.zarr"))
        with fractal(4000) as (heights, _):
            write_mirrored(source, heights, side)
        command = [BUILD / "bin/quintet", "fill", source, raster, "--co", "COMPRESS=NONE", "-q"]
        theirs, _ = timed(partial(subprocess.run, [*command, "--threads", "2"], check=True))
        cluster = LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            memory_limit="1GB",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=name,
            preload=["quintet.dask", "rioxarray", "zarr"],
            env={"GDAL_CACHEMAX": "32"},
        )
        with cluster, Client(cluster) as client:
            ours, _ = timed(partial(fill_with_dask, source, store))
            peak = max(client.run(peak_bytes).values())
        require_same(raster, store, side)
    columns = ("Two workers of 1 GB", "The command", "Ratio", "A worker's peak")
    table(f"Fill, {side:,}² float32, from file to file", *columns)
    row(
        duration(ours),
        duration(theirs),
        f"{ours / theirs:.2f}",
        f"{peak / 1e6:.0f} MB",
    )
