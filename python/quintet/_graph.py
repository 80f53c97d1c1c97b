"""The Dask graph of a flood or a fill: summaries go up a tree, and borders come down it."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import DataNode, List, Task, TaskRef

from quintet import _steps
from quintet._job import Job

_GROUP_SIDE = 4
"""A join takes up to 4 x 4 summaries."""

Index: TypeAlias = tuple[int, int]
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
        graph.add(step, at, _steps.finish, tile, outer[at], borders[at])

    name = graph.name(step)
    meta = np.empty_like(da.utils.meta_from_array(cells), dtype=job.result_type(cells.dtype))
    return da.Array(HighLevelGraph.from_collections(name, graph.tasks), name, chunks, meta=meta)


def _lazy(array: Any) -> Any:
    return array if isinstance(array, da.Array) else da.from_array(array, asarray=False)


class _Graph:
    def __init__(self, token: str) -> None:
        self._token = token
        self.tasks: dict[Any, Any] = {}

    def name(self, step: str) -> str:
        return f"quintet-{step}-{self._token}"

    def add(self, step: str, index: tuple[int, ...], run: Callable[..., Any], *given: Any) -> Any:
        key = (self.name(step), *index)
        self.tasks[key] = Task(key, run, *given)
        return TaskRef(key)

    def chunks(self, job: Job, cells: Any, masks: list[Any]) -> Nodes:
        """For each chunk, a task to be nested in the steps that need it."""
        job_key = self.name("job")
        self.tasks[job_key] = DataNode(job_key, job)
        blocks, *flags = (self._readers(array) for array in (cells, *masks))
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
            at: self.add(f"{prefix}summarize", at, _steps.summarize, tile, outer[at], of_nodata)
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

    def _readers(self, array: Any) -> Nodes:
        """The task that makes each chunk of `array`, once Dask has fused what it can.

        Each step runs that task again. If steps shared its result, the cluster would have to hold
        the whole raster from the first summary to the last border. Data that is already held, as
        after `persist`, is only referred to.
        """
        given, keys = array.__dask_graph__(), array.__dask_keys__()
        graph = dict(array.__dask_optimize__(given, keys))
        # Optimizing drops futures, and a cluster forgets data that no future refers to.
        needed = itertools.chain(*keys, *(getattr(n, "dependencies", ()) for n in graph.values()))
        graph.update({key: given[key] for key in needed if key not in graph and key in given})
        self.tasks.update(graph)
        readers = {}
        for index in itertools.product(range(array.numblocks[0]), range(array.numblocks[1])):
            key = (array.name, *index)
            node = graph[key]
            if hasattr(node, "target"):  # An alias, for a fused task.
                node = graph.get(node.target)
            readers[index] = node if isinstance(node, Task) else TaskRef(key)
        return readers
