"""The Dask graph of `drain`. Chunks stay where they are, and their rims and summaries travel."""

import itertools
import operator
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.task_spec import List, Task

from quintet import _core
from quintet import _drain_steps as steps
from quintet._drain_options import DrainOptions, gauge_table
from quintet._graph import Graph, Index, Nodes, as_lazy, seas_at
from quintet._grid import Grid
from quintet._job import Job
from quintet._places import Sources
from quintet._tile import Cell


class DrainGraph:
    """Ask for every product first, and then for their arrays, which all share one graph."""

    def __init__(
        self,
        grid: Grid,
        options: DrainOptions,
        ground: _core.Ground,
        sinks: Sources,
        points: list[Cell],
    ) -> None:
        self._grid, self._options, self._points = grid, options, points
        cells = as_lazy(grid.cells)
        self._chunks = tuple(map(_on_tile_seams, cells.chunks))
        cells, *masks = (as_lazy(own).rechunk(self._chunks) for own in (cells, *sinks.masks))
        weight = options.weight
        described = weight if isinstance(weight, str) else (weight.cells, repr(weight.encoding))
        job = Job.fill(grid, _core.FILL_NEIGHBORS, options.outlets, False, sinks)
        named = replace(options, weight="")
        self._graph = Graph(
            tokenize(repr((job, named, points)), cells, masks, described, ground.__getstate__())
        )
        self._sizes, self._ground = ground, self._graph.add_data("ground", ground)
        self._places: dict[Index, steps.Place] = {}
        rows, columns = ([0, *itertools.accumulate(sizes)] for sizes in self._chunks)
        for i, j in np.ndindex(cells.numblocks):
            shape = self._chunks[0][i], self._chunks[1][j]
            self._places[i, j] = grid.shape, (rows[i], columns[j]), shape
        tiles = self._graph.chunks(job, cells, masks)
        self._flow = self._read(tiles) if options.directions else self._route(job, cells, tiles)

    def directions(self) -> Nodes:
        codes = self._options.codes
        return self._each(steps.write_directions, self._places, self._flow, codes)

    def accumulation(self) -> Nodes:
        weight = self._options.weight
        if isinstance(weight, Grid):
            job = Job(weight.shape, weight.encoding, _core.FILL_NEIGHBORS)
            cells = as_lazy(weight.cells).rechunk(self._chunks)
            tiles = self._graph.chunks(job, cells, [], "weight-")
            return self._follow("weights", "sums", self._each(steps.real_weights, tiles))
        if weight == "area":
            return self._areas
        return self._each(steps.counts_as, self._counts, self._options.sum_form(self._grid)[0])

    def watershed(self) -> Nodes:
        return self._follow("watersheds", "labels", None, self._gauges)

    def gauges(self) -> Any:
        return Task(
            None, gauge_table, self._graph.add_data("frame", self._grid.frame()), self._gauges
        )

    def array(self, name: str, tasks: Nodes, dtype: Any) -> Any:
        name, graph = self._graph.ending_in(name, tasks)
        return da.Array(graph, name, self._chunks, meta=np.empty((0, 0), dtype))

    def delayed(self, name: str, task: Any) -> Any:
        return self._graph.delayed(name, task)

    def _each(self, run: Any, *given: Any) -> Nodes:
        """A task for each chunk, to be nested in others. A dict in `given` has a value for each."""
        return {
            at: Task(None, run, *(item[at] if isinstance(item, dict) else item for item in given))
            for at in self._places
        }

    def _held(self, step: str, tasks: Nodes, *, reads: bool = False) -> Nodes:
        add = self._graph.add_reading if reads else self._graph.add
        return {at: add(step, at, task.func, *task.args) for at, task in tasks.items()}

    def _with_halo(self, layers: Nodes) -> Nodes:
        rims = self._held("rim", self._each(steps.rim_of, layers), reads=True)
        around = {
            (i, j): List(*(rims.get((i + down, j + right)) for down, right in steps.STEPS))
            for i, j in layers
        }
        return self._each(steps.with_halo, layers, around)

    def _borders(self, product: str, name: str, summaries: Nodes) -> Nodes:
        join = self._graph.add(f"{name}-join", (0,), steps.join, product, List(*summaries.values()))
        return {
            at: self._graph.add(f"{name}-border", at, operator.getitem, join, n)
            for n, at in enumerate(summaries)
        }

    def _read(self, tiles: Nodes) -> Nodes:
        layers = self._with_halo(self._each(steps.read_directions, tiles, self._options.codes))
        return self._held("flow", self._each(operator.getitem, layers, 0), reads=True)

    def _route(self, job: Job, cells: Any, tiles: Nodes) -> Nodes:
        sea = None
        if job.outlets == "outer-nodata":
            reached = seas_at(replace(self._grid, cells=cells), job.neighbors)
            sea = self._graph.readers(reached)[0]
        outer, borders = self._graph.all_borders(job, tiles)
        layers = self._with_halo(self._each(steps.filled_layers, tiles, outer, borders, sea))
        all_is_sea = job.outlets == "nodata" or job.nodata
        routing = self._each(
            steps.route, self._places, layers, self._ground, job.encoding.scale, all_is_sea
        )
        routed = self._held("route", routing, reads=True)
        summaries = self._held("route-summary", self._each(operator.getitem, routed, 0))
        ends = self._borders("directions", "route", summaries)
        return self._held("flow", self._each(steps.finish_directions, self._places, routed, ends))

    def _follow(self, product: str, name: str, weights: Nodes | None, gauges: Any = ()) -> Nodes:
        """Tasks that finish a product. Each step that needs one runs it again, so none is held."""
        given = product, self._places, self._flow, weights
        summaries = self._held(f"{name}-summarize", self._each(steps.summarize, *given, gauges))
        return self._each(steps.finish, *given, self._borders(product, name, summaries))

    @cached_property
    def _counts(self) -> Nodes:
        return self._follow("counts", "counts", None)

    @cached_property
    def _areas(self) -> Nodes:
        if len(self._sizes.areas) == 1:
            return self._each(steps.areas_of, self._counts, self._ground)
        weights = self._each(steps.cell_areas, self._places, self._ground)
        return self._follow("weights", "areas", weights)

    @cached_property
    def _gauges(self) -> Any:
        """Each gauge's cell once it is snapped, with the cells and the area that it drains."""
        shape, radius = self._grid.shape, self._options.snap
        windows: dict[Index, list[tuple[slice, slice]]] = defaultdict(list)
        layouts = []  # For each gauge, its pieces row by row: a chunk, and one of its windows.
        for point in self._points:
            origin, size = _core.GaugeSnap(shape, point, radius, self._sizes).reach
            rows, columns = map(_overlaps, self._chunks, origin, size)
            layouts.append([[((i, j), len(windows[i, j])) for j in columns] for i in rows])
            for i, j in itertools.product(rows, columns):
                windows[i, j].append((rows[i], columns[j]))

        def reaches(name: str, product: Nodes) -> list[Any]:
            cut = {
                at: self._graph.add(f"{name}-near", at, steps.cut_out, product[at], own)
                for at, own in windows.items()
            }
            return [
                List(
                    *(
                        List(*(Task(None, operator.getitem, cut[at], n) for at, n in row))
                        for row in layout
                    )
                )
                for layout in layouts
            ]

        near = zip(
            self._points,
            reaches("counts", self._counts),
            reaches("areas", self._areas),
            strict=True,
        )
        snapped = [
            self._graph.add("snap", (n,), steps.snap, shape, point, n, radius, self._ground, *own)
            for n, (point, *own) in enumerate(near, start=1)
        ]
        return self._graph.add("gauges", (0,), list, List(*snapped))


def _on_tile_seams(sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Chunks much like these, which begin where the engine's tiles do."""
    side, total = _core.TILE_SIDE, int(sum(sizes))
    ends = {-(-int(end) // side) * side for end in itertools.accumulate(sizes)}
    seams = sorted({0, *(min(end, total) for end in ends)})
    return tuple(end - start for start, end in itertools.pairwise(seams))


def _overlaps(sizes: tuple[int, ...], first: int, count: int) -> dict[int, slice]:
    """The chunks along one axis that hold some of `count` cells from `first`, with their part."""
    spans = enumerate(itertools.pairwise([0, *itertools.accumulate(sizes)]))
    return {
        index: slice(max(first - start, 0), first + count - start)
        for index, (start, end) in spans
        if start < first + count and first < end
    }
