"""The Dask graph of a flood or a fill: summaries go up a tree, and borders come down it."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph, MaterializedLayer
from dask.task_spec import DataNode, List, Task, TaskRef

from quintet import _steps
from quintet._encoding import Encoding
from quintet._grid import Grid
from quintet._job import Job
from quintet._places import Sources
from quintet._stages import Stages
from quintet._tile import Cell

_GROUP_SIDE = 4
"""A join takes up to 4 x 4 summaries."""

Index: TypeAlias = tuple[int, int]
Annotations: TypeAlias = dict[str, Any]
Nodes: TypeAlias = dict[Index, Any]
"""A task, or a reference to one, for each place in a layer of the tree."""


def build(job: Job, cells: Any, masks: list[Any]) -> Any:
    """The lazy result of `job` on a Dask array. `masks` hold its sources or sinks."""
    cells, *masks = _chunked_alike(cells, *masks)
    graph = Graph(tokenize(repr(job), cells, masks))
    tiles = graph.chunks(job, cells, masks)
    outer, borders = graph.all_borders(job, tiles)
    step = "fill" if job.outlets else "flood"
    for at, tile in tiles.items():
        graph.add_reading(step, at, _steps.finish, tile, outer[at], borders[at])

    name = graph.name(step)
    meta = np.empty_like(da.utils.meta_from_array(cells), dtype=job.result_type(cells.dtype))
    return da.Array(graph.finish(name), name, cells.chunks, meta=meta)


def build_table(job: Job, grid: Grid, sources: Sources, stages: Stages) -> Any:
    """The delayed table of a flood."""
    cells, *masks = _chunked_alike(grid.cells, *sources.masks)
    seas = len(sources.sea)
    graph = Graph(
        tokenize(repr(job), cells, masks, seas, stages.levels, stages.ground.__getstate__())
    )
    tiles, shared = graph.chunks(job, cells, masks), graph.add_data("stages", stages)
    _, borders = graph.all_borders(job, tiles)
    sums = [
        graph.add_reading("tabulate", at, _steps.tabulate, tile, borders[at], shared, seas)
        for at, tile in tiles.items()
    ]
    return graph.delayed("table", Task(None, _steps.table_of, List(*sums), shared, grid.crs))


def _chunked_alike(cells: Any, *masks: Any) -> list[Any]:
    chunks = tuple(tuple(size for size in sizes if size > 0) for sizes in as_lazy(cells).chunks)
    return [as_lazy(array).rechunk(chunks) for array in (cells, *masks)]


def seas_at(grid: Grid, neighbors: int, cells: Sequence[Cell] = (), option: str = "") -> Any:
    """Lazily flags the no data that is connected to `cells`, or else to the grid's edge."""
    # This floods a grid on which the no data is level ground, and the ground is no data.
    inverse = as_lazy(grid.cells).map_blocks(
        _steps.invert, grid.encoding, cells, option, meta=np.empty((0, 0), np.float32)
    )
    job = Job(
        grid.shape, Encoding(), neighbors, cells=tuple(cells), edge=not cells, may_be_empty=True
    )
    return build(job, inverse, []) == 0


def as_lazy(array: Any) -> Any:
    return array if isinstance(array, da.Array) else da.from_array(array, asarray=False)


class Graph:
    def __init__(self, token: str) -> None:
        self._token = token
        self._layers: list[tuple[Annotations, dict[Any, Any]]] = []
        """Runs of tasks that have the same annotations, in the order in which they can be done."""
        self._reading: Annotations = {}
        """The annotations of the steps that read a chunk of the grid."""

    def name(self, step: str) -> str:
        return f"quintet-{step}-{self._token}"

    def add(self, step: str, index: tuple[int, ...], run: Callable[..., Any], *given: Any) -> Any:
        key = (self.name(step), *index)
        self._layer({})[key] = Task(key, run, *given)
        return TaskRef(key)

    def add_data(self, step: str, value: object) -> Any:
        key = self.name(step)
        self._layer({})[key] = DataNode(key, value)
        return TaskRef(key)

    def add_reading(self, step: str, index: Index, run: Callable[..., Any], *given: Any) -> Any:
        """Adds a step that reads its chunk, and so must run as the chunk's own task would."""
        key = (self.name(step), *index)
        self._layer(self._reading)[key] = Task(key, run, *given)
        return TaskRef(key)

    def _layer(self, annotations: Annotations) -> dict[Any, Any]:
        if not self._layers or self._layers[-1][0] != annotations:
            self._layers.append((annotations, {}))
        return self._layers[-1][1]

    def finish(self, name: str) -> HighLevelGraph:
        """The whole graph, whose last layer is called `name`."""
        names = [*(self.name(f"layer-{n}") for n in range(len(self._layers) - 1)), name]
        layers = {
            names[n]: MaterializedLayer(tasks, {**dask.get_annotations(), **annotations})
            for n, (annotations, tasks) in enumerate(self._layers)
        }
        return HighLevelGraph(layers, {names[n]: set(names[:n]) for n in range(len(names))})

    def ending_in(self, step: str, tasks: dict[Any, Any]) -> tuple[str, HighLevelGraph]:
        """One of several results: its name, and the finished graph with a layer of its `tasks`."""
        name, shared = self.name(step), self.finish(self.name("shared"))
        own = {(name, *at): Task((name, *at), task.func, *task.args) for at, task in tasks.items()}
        layers = {**shared.layers, name: MaterializedLayer(own)}
        return name, HighLevelGraph(layers, {**shared.dependencies, name: set(shared.layers)})

    def delayed(self, step: str, task: Any) -> Any:
        name, graph = self.ending_in(step, {(0,): task})
        return Delayed((name, 0), graph, layer=name)

    def chunks(self, job: Job, cells: Any, masks: list[Any], prefix: str = "") -> Nodes:
        """For each chunk, a task to be nested in the steps that need it."""
        shared_job = self.add_data(f"{prefix}job", job)
        blocks, annotations = self.readers(cells)
        self._reading = {
            kind: partial(_for_chunk, value, cells.name) if callable(value) else value
            for kind, value in annotations.items()
        }
        flags = []
        for mask in masks:
            readers, own = self.readers(mask)
            # A mask that must be made elsewhere than the grid's chunks keeps its own tasks.
            apart = own and own != annotations
            flags.append({at: TaskRef((mask.name, *at)) for at in readers} if apart else readers)
        tops, lefts = ([0, *itertools.accumulate(map(int, sizes))] for sizes in cells.chunks)
        return {
            (i, j): Task(
                None,
                _steps.Chunk,
                shared_job,
                (tops[i], lefts[j]),
                block,
                List(*(mask[i, j] for mask in flags)),
            )
            for (i, j), block in blocks.items()
        }

    def all_borders(self, job: Job, tiles: Nodes) -> tuple[Nodes, Nodes]:
        """Each tile's border of outer no data, if the job needs that, and its border of levels."""
        outer: Nodes = dict.fromkeys(tiles)
        if job.outlets == "outer-nodata":
            outer = self._borders(tiles, outer, of_nodata=True)
        return outer, self._borders(tiles, outer, of_nodata=False)

    def _borders(self, tiles: Nodes, outer: Nodes, *, of_nodata: bool) -> Nodes:
        """The final levels round each tile."""
        prefix = "nodata-" if of_nodata else ""
        summaries = {
            at: self.add_reading(
                f"{prefix}summarize", at, _steps.summarize, tile, outer[at], of_nodata
            )
            for at, tile in tiles.items()
        }
        return self._up_and_down(summaries, prefix, 0)

    def _up_and_down(self, summaries: Nodes, prefix: str, height: int) -> Nodes:
        groups: dict[Index, list[Index]] = defaultdict(list)
        for i, j in summaries:
            groups[i // _GROUP_SIDE, j // _GROUP_SIDE].append((i, j))
        parts = {group: List(*(summaries[at] for at in groups[group])) for group in groups}

        around: Nodes = dict.fromkeys(groups)
        if len(groups) > 1:
            joined = {
                group: self.add(f"{prefix}join", (height, *group), _steps.join, parts[group])
                for group in groups
            }
            around = self._up_and_down(joined, prefix, height + 1)

        borders = {}
        for group, members in groups.items():
            spread = self.add(
                f"{prefix}spread", (height, *group), _steps.spread, parts[group], around[group]
            )
            for n, at in enumerate(members):
                borders[at] = self.add(
                    f"{prefix}border", (height, *at), operator.getitem, spread, n
                )
        return borders

    def readers(self, array: Any) -> tuple[Nodes, Annotations]:
        """The task that makes each chunk of `array`, as Dask fuses it, and its annotations.

        Each step runs that task again. If steps shared its result, the cluster would have to hold
        the whole raster from the first summary to the last border. Data that is already held, as
        after `persist`, is only referred to.
        """
        given, keys = array.__dask_graph__(), array.__dask_keys__()
        annotated = any(layer.annotations for layer in given.layers.values())
        # Dask's fusing of single tasks forgets annotations, but its fusing of layers keeps them.
        with dask.config.set({"optimization.fuse.active": False} if annotated else {}):
            optimized = array.__dask_optimize__(given, keys)
        graph = dict(optimized)
        # Optimizing drops futures, and a cluster forgets data that no future refers to.
        needed = itertools.chain(*keys, *(getattr(n, "dependencies", ()) for n in graph.values()))
        dropped = {key: given[key] for key in needed if key not in graph and key in given}
        graph.update(dropped)
        self._layer({}).update(dropped if annotated else graph)
        annotations: Annotations = {}
        if annotated:
            for name in TopologicalSorter(optimized.dependencies).static_order():
                layer = optimized.layers[name]
                self._layer(layer.annotations or {}).update(layer)
                if keys[0][0] in layer:
                    annotations = layer.annotations or {}
        readers = {}
        for index in itertools.product(range(array.numblocks[0]), range(array.numblocks[1])):
            key = (array.name, *index)
            node = graph[key]
            if hasattr(node, "target"):  # An alias, for a fused task.
                node = graph.get(node.target)
            readers[index] = node if isinstance(node, Task) else TaskRef(key)
        return readers, annotations


def _for_chunk(annotation: Callable[[Any], Any], name: str, key: Any) -> Any:
    """An annotation may be a function of a task's key. It is asked about the chunk's own key."""
    return annotation((name, *key[1:]))
