"""Seeded grids, and a plain flood that shares nothing with the engine."""

import heapq
import os
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(os.environ.get("QUINTET_COMMAND", ROOT / "build/bin/quintet"))
PIT = [[7, 9, 7], [9, 1, 8], [7, 9, 7]]
FILLED_PIT = [[7, 9, 7], [9, 7, 8], [7, 9, 7]]
# Korf and Felner's board 10, of 114 moves to the goal "first".
HARD_BOARD = "23 14 0 24 17/9 20 21 2 18/10 13 22 1 3/11 4 16 6 5/7 12 8 15 19"


def terrain(shape, seed, holes=0.0):
    """Whole heights from 0 to 99 as float64, with NaN in some cells below the first row."""
    random = np.random.default_rng(seed)
    heights = random.integers(0, 100, shape).astype(float)
    heights[1:][random.random(heights[1:].shape) < holes] = np.nan
    return heights


def around(cell, shape, neighbors):
    for row in range(max(cell[0] - 1, 0), min(cell[0] + 2, shape[0])):
        for column in range(max(cell[1] - 1, 0), min(cell[1] + 2, shape[1])):
            if 0 < abs(row - cell[0]) + abs(column - cell[1]) <= neighbors // 4:
                yield row, column


def edge_of(shape):
    edge = np.ones(shape, bool)
    edge[1:-1, 1:-1] = False
    return edge


def beside(cells, neighbors):
    near = np.zeros(cells.shape, bool)
    for cell in np.argwhere(cells):
        for other in around(cell, cells.shape, neighbors):
            near[other] = True
    return near


def plain_flood(heights, sources, neighbors):
    levels = np.full(heights.shape, np.nan)
    starts = np.argwhere(sources & ~np.isnan(heights)).tolist()
    queue = sorted((heights[row, column], row, column) for row, column in starts)
    while queue:
        level, row, column = heapq.heappop(queue)
        if np.isnan(levels[row, column]):
            levels[row, column] = level
            for other in around((row, column), heights.shape, neighbors):
                if not np.isnan(heights[other]):
                    heapq.heappush(queue, (max(level, heights[other]), *other))
    return levels


def plain_fill(heights, neighbors=8, outlets="nodata"):
    edge, sea = edge_of(heights.shape), np.isnan(heights)
    if outlets == "edge":
        sea = np.zeros_like(sea)
    elif outlets == "outer-nodata":
        sea = ~np.isnan(plain_flood(np.where(sea, 0, np.nan), edge, neighbors))
    levels = plain_flood(heights, edge | beside(sea, neighbors), neighbors)
    return np.where(np.isnan(levels), heights, levels)


def assert_same(actual, expected):
    """The same kind of array, dtype, shape, mask and values."""
    assert type(actual) is type(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(np.ma.getmaskarray(actual), np.ma.getmaskarray(expected))
    np.testing.assert_array_equal(np.ma.filled(actual, 0), np.ma.filled(expected, 0))


def write_raster(path, heights, transform=(10, 0, 500_000, 0, -10, 5_000_000), crs="EPSG:32631"):
    rasterio = pytest.importorskip("rasterio")
    rows, columns = heights.shape
    profile = {"dtype": heights.dtype, "crs": crs, "transform": rasterio.Affine(*transform)}
    with rasterio.open(path, "w", "GTiff", columns, rows, 1, **profile) as file:
        file.write(heights, 1)
    return path


def hills(rows, columns, seed=1):
    y, x = np.mgrid[:rows, :columns] / max(rows, columns)
    noise = np.random.default_rng(seed).random((rows, columns))
    return (20 * np.sin(11 * x) * np.cos(9 * y) + 30 * x + 2 * noise).round(2).astype(np.float32)
