"""The Dask graph of a flood or a fill: summaries go up a tree, and borders come down it."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph, MaterializedLayer
from dask.task_spec import DataNode, List, Task, TaskRef

from quintet import _steps
from quintet._job import Job

_GROUP_SIDE = 4
"""A join takes up to 4 x 4 summaries."""

Index: TypeAlias = tuple[int, int]
Annotations: TypeAlias = dict[str, Any]
Nodes: TypeAlias = dict[Index, Any]
"""A task, or a reference to one, for each place in a layer of the tree."""


def build(job: Job, cells: Any, masks: list[Any]) -> Any:
    """The lazy result of `job` on a Dask array. `masks` hold a flood's sources."""
    cells, *masks = (_lazy(array) for array in (cells, *masks))
    chunks = tuple(tuple(size for size in sizes if size > 0) for sizes in cells.chunks)
    cells, *masks = (array.rechunk(chunks) for array in (cells, *masks))
    graph = _Graph(tokenize(repr(job), cells, masks))
    tiles = graph.chunks(job, cells, masks)

    outer: Nodes = dict.fromkeys(tiles)
    if job.outlets == "outer-nodata":
        outer = graph.borders(tiles, outer, of_nodata=True)
    borders = graph.borders(tiles, outer, of_nodata=False)
    step = "fill" if job.outlets else "flood"
    for at, tile in tiles.items():
        graph.add_reading(step, at, _steps.finish, tile, outer[at], borders[at])

    name = graph.name(step)
    meta = np.empty_like(da.utils.meta_from_array(cells), dtype=job.result_type(cells.dtype))
    return da.Array(graph.finish(name), name, chunks, meta=meta)


def _lazy(array: Any) -> Any:
    return array if isinstance(array, da.Array) else da.from_array(array, asarray=False)


class _Graph:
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

    def chunks(self, job: Job, cells: Any, masks: list[Any]) -> Nodes:
        """For each chunk, a task to be nested in the steps that need it."""
        job_key = self.name("job")
        self._layer({})[job_key] = DataNode(job_key, job)
        blocks, annotations = self._readers(cells)
        self._reading = {
            kind: partial(_for_chunk, value, cells.name) if callable(value) else value
            for kind, value in annotations.items()
        }
        flags = []
        for mask in masks:
            readers, own = self._readers(mask)
            # A mask that must be made elsewhere than the grid's chunks keeps its own tasks.
            apart = own and own != annotations
            flags.append({at: TaskRef((mask.name, *at)) for at in readers} if apart else readers)
        tops, lefts = ([0, *itertools.accumulate(map(int, sizes))] for sizes in cells.chunks)
        return {
            (i, j): Task(
                None,
                _steps.Chunk,
                TaskRef(job_key),
                (tops[i], lefts[j]),
                block,
                List(*(mask[i, j] for mask in flags)),
            )
            for (i, j), block in blocks.items()
        }

    def borders(self, tiles: Nodes, outer: Nodes, *, of_nodata: bool) -> Nodes:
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

    def _readers(self, array: Any) -> tuple[Nodes, Annotations]:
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
