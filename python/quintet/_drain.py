"""`drain` on grids in memory."""

import time

import numpy as np

from quintet import _core
from quintet._arguments import threads_of
from quintet._colours import Colours
from quintet._diagnostics import progress_shown
from quintet._drain_options import (
    Codes,
    DrainOptions,
    DrainResult,
    checked_extent,
    gauge_table,
    place_gauges,
    refuse_with_directions,
)
from quintet._earthworks import read_ground
from quintet._encoding import Array, Dtype, engine_type
from quintet._grid import Grid, checked_tile
from quintet._ground import ZUnit, ground_sizes
from quintet._job import Outlets
from quintet._maps import keeps_its_call, offer_map
from quintet._places import read_sinks
from quintet._reasons import is_showing
from quintet._shapes import on_map, traced
from quintet._table import Table
from quintet._tile import Tile


@keeps_its_call
def drain(
    grid: object,
    *,
    codes: Codes = "esri",
    outlets: Outlets = "nodata",
    directions: bool = False,
    accumulation: bool = False,
    weight: object = "cells",
    streams: bool = False,
    hand: bool = False,
    threshold: float | str = _core.THRESHOLD,
    gauge: object = None,
    snap: float | str = 0,
    watershed: bool = False,
    sink: object = None,
    wall: object = None,
    cut: object = None,
    z_unit: ZUnit | None = None,
    nodata: float | None = None,
    encoding: Colours | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> DrainResult:
    """Finds each cell's way out of a grid, with its streams and watersheds.

    Args:
        grid: As for `fill`. It need not be filled. A DataArray is measured on the ground, and in
            any other grid a cell is 1 by 1.
        codes: Whose numbers stand for the directions. In "esri" they are 1 E, 2 SE, 4 S, 8 SW,
            16 W, 32 NW, 64 N and 128 NE, where north is the row before.
        outlets: As for `fill`.
        directions: The grid holds directions already, in `codes`.
        accumulation: Also give the sum of `weight` over all that drains through each cell.
        weight: "cells", "area", or a grid of the same shape.
        streams: Also give the streams' Strahler orders, and their `links` as lines.
        hand: Also give each cell's height above the first stream cell on its way.
        threshold: The area that a stream drains at least, such as 5e4, "5ha" or "500cells".
        gauge: A point as for `swim`, shapes that are points, or a list of them.
        snap: Move each gauge this far at most, such as "100m", to the cell that drains the most.
        watershed: Also label the gauges' watersheds, or else all basins, and list them in `basins`.
        sink: As for `fill`.
        wall: As for `fill`.
        cut: As for `fill`.
        z_unit: As for `flood`.
        nodata: As for `fill`.
        encoding: As for `fill`.
        threads: The most threads to use; by default, all cores.
        progress: As for `fill`.

    >>> found = drain([[9, 9, 9], [9, 1, 5], [9, 9, 9]], gauge=(1, 2))
    >>> found.directions.tolist()
    [[2, 4, 4], [1, 1, 0], [128, 64, 64]]
    >>> found.gauges
    [{'cell': (1, 2), 'cells': 9, 'area': 9.0}]
    """
    if directions:
        refuse_with_directions(outlets, hand=hand or None, sink=sink, wall=wall, cut=cut)
    heights = read_ground(grid, nodata, encoding, wall, cut)
    options = DrainOptions.read(heights, codes, outlets, directions, weight, snap, lazy=False)
    least_area = checked_extent(threshold, "threshold", _core.check_area)
    sizes, tile = ground_sizes(heights, z_unit), checked_tile(heights, threads)
    points = place_gauges(heights, tile.view, gauge)
    sinks = read_sinks(heights, sink, _core.FILL_NEIGHBORS)
    weights = None
    if isinstance(options.weight, Grid):
        weights = Tile(options.weight.cells, options.weight.encoding).view

    def room(wanted: bool, dtype: Dtype | type | str) -> Array | None:
        return np.empty(heights.shape, dtype) if wanted else None

    sum_type, no_sum = options.sum_form(heights)
    flow = np.empty(heights.shape, np.uint8)
    sums = room(accumulation or options.weight != "cells", sum_type)
    orders = room(streams, np.uint8)
    above = room(hand, _core.depth_type(engine_type(heights.cells.dtype).name))
    labels = room(watershed, np.uint32)
    began, cores = time.perf_counter(), threads_of(threads)
    with progress_shown(progress):
        if directions:
            _core.read_directions(tile.view, options.codes, (0, 0), flow)
        else:
            _core.find_directions(tile.view, sizes, options.outlets, sinks.bound(), flow, cores)
        gauges, links, lines, basins = _core.follow_flow(
            flow, None if directions else tile.view, sizes, weights, least_area, points,
            options.snap, sums, orders, above, labels, cores,
        )  # fmt: skip
    if is_showing():
        esri_flow = flow.copy()
        # Unless streams or a threshold were asked for, the map picks one that suits the grid.
        is_chosen = streams or hand or threshold is not _core.THRESHOLD
        shown_area = least_area if is_chosen else None

        def render(renderer: _core.MapRenderer) -> bytes:
            return renderer.drain(
                sinks.bound(), esri_flow, bool(directions), sizes, shown_area, points, options.snap
            )

        offer_map(heights, z_unit, [sinks], render)
    _core.write_directions(options.codes, flow)
    stats = {"solve_seconds": time.perf_counter() - began, "cells": flow.size}

    def like_grid(cells: Array | None, name: str, none: float) -> object:
        return None if cells is None else heights.wrap_product(cells, name, none)

    return DrainResult(
        answer=like_grid(flow, "directions", _core.FLOW_NO_DATA),
        gauges=gauge_table(heights, gauges),
        accumulation=like_grid(sums, "accumulation", no_sum),
        streams=like_grid(orders, "streams", _core.FLOW_NO_DATA),
        links=_link_table(heights, links, lines) if streams else None,
        hand=like_grid(above, "hand", np.nan),
        watershed=like_grid(labels, "watershed", 0),
        basins=None
        if labels is None
        else Table(basins, heights.crs, traced(labels, len(basins), heights)),
        input={**options.record(heights, points), "threshold": least_area},
        stats=stats,
    )


def _link_table(grid: Grid, rows: list[dict[str, object]], lines: _core.Shapes) -> Table:
    return Table(rows, grid.crs, [on_map(grid, "LineString", own[0]) for _, own, _ in lines.parts])
