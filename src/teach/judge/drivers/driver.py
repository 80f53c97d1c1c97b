"""Runs a Python solution: driver.py FILE METHOD check|PROBLEM.

It supplies what the contest does, and answers the judge as language.hpp describes. With `check`, it
only compiles the solution, and names the interpreter.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import json
import operator
import os
import re
import sys
import types
from collections.abc import Callable
from typing import Any, NoReturn

COMPILE_ERROR = 65
RECURSION_LIMIT = 250_000

# As if by both `import m` and `from m import *`. Of two equal names, the later wins.
SUPPLIED_MODULES = (
    *("string", "re", "typing", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("itertools", "functools", "operator", "sys", "queue", "json"),
)


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


def stop(message: str, code: int) -> NoReturn:
    os.write(2, message.encode(errors="replace"))
    os._exit(code)


def describe(error: BaseException) -> str:
    """The innermost calls of a traceback, without this file's own."""
    import traceback  # Slow to load, and seldom needed.

    frames = traceback.walk_tb(error.__traceback__)
    calls = [call for call in frames if call[0].f_code.co_filename != __file__]
    lines = traceback.StackSummary.extract(iter(calls[-8:])).format()
    lines += traceback.format_exception_only(type(error), error)
    if isinstance(error, RecursionError) and 0 < len(calls) < sys.getrecursionlimit() // 4:
        lines.append(f"That was {len(calls):,} calls deep, short of the recursion limit.\n")
    return "".join(lines)


def compile_solution(path: str, method: str) -> types.CodeType:
    with open(path, encoding="utf-8") as file:
        source = file.read()
    if indent := re.search(r"^([ \t]*)[^#\s]", source, re.MULTILINE):
        source = re.sub(f"^{indent[1]}", "", source, flags=re.MULTILINE)
    try:
        code = compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        stop(describe(error), COMPILE_ERROR)
    if "Solution" not in code.co_names:
        stop(f"{path}: there is no class Solution", COMPILE_ERROR)
    if not re.search(rf"\b{method}\b", source):
        stop(f"{path}: class Solution has no method {method}", COMPILE_ERROR)
    return code


def quiet_print(*values: object, file: Any = None, **options: Any) -> None:
    """Spends no time on text that nobody will read."""
    if file is not None and file is not sys.stdout:
        print(*values, file=file, **options)


def use_caches_written_in_python() -> None:
    """Python 3.12 and 3.13 allow only a few thousand nested calls through C, whatever the limit."""
    with open(functools.__file__, encoding="utf-8") as file:
        plain: dict[str, Any] = {"__name__": "functools"}
        exec(file.read().replace("from _functools import _lru_cache_wrapper", "pass"), plain)
    vars(functools)["_lru_cache_wrapper"] = plain["_lru_cache_wrapper"]


def contest_names() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in SUPPLIED_MODULES}
    names: dict[str, Any] = {}
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names.update((name, getattr(module, name)) for name in public if name not in vars(builtins))
    return {**names, **modules, "TreeNode": TreeNode, "print": quiet_print}


def tree_from(listing: list[int | None], make_node: Callable[[int], Any]) -> Any:
    nodes: list[Any] = []
    for index, key in enumerate(listing):
        if key is None:
            continue
        node = make_node(key)
        node.left = node.right = None
        if index > 0:
            setattr(nodes[(index - 1) // 2], "left" if index % 2 else "right", node)
        nodes.append(node)
    return nodes[0]


def trees_line(roots: Any) -> str:
    seen = set()
    listings = []
    for root in roots:
        queue = [root]
        for node in queue:
            if node is None:
                continue
            if id(node) in seen:
                return f"!{node.val}"
            seen.add(id(node))
            queue += (node.left, node.right)
        while queue and queue[-1] is None:
            queue.pop()
        listings.append([None if node is None else node.val for node in queue])
    return json.dumps(listings, separators=(",", ":"))


def answer_line(problem: str, answer: Any) -> str:
    """The answer in the contest's notation; or, if its type is wrong, "?" and its repr."""
    try:
        if problem == "split":
            return trees_line(answer)
        if problem == "swap":
            return {True: "true", False: "false"}[answer]
        return str(int(operator.index(answer)))
    except (AttributeError, KeyError, TypeError):
        return "?" + " ".join(repr(answer).split())[:1000]


def serve(code: types.CodeType, method: str, problem: str) -> None:
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        use_caches_written_in_python()
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    names.update(contest_names(), __file__=code.co_filename)
    sys.setrecursionlimit(RECURSION_LIMIT)
    os.write(4, b"started\n")
    exec(code, names)
    with open(3, encoding="ascii") as cases:
        for line in cases:
            values = [json.loads(value) for value in line.split()]
            if problem == "split":
                values[0] = tree_from(values[0], names["TreeNode"])
            answer = getattr(names["Solution"](), method)(*values)
            os.write(4, f"{answer_line(problem, answer)}\n".encode(errors="replace"))


def main() -> None:
    path, method, problem = sys.argv[1:]
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
        sys.stdout = sys.stderr = nowhere
        code = compile_solution(path, method)
        try:
            if problem == "check":
                os.write(4, os.fsencode(sys.executable) + b"\n")
            else:
                serve(code, method, problem)
        except BaseException as error:
            stop(describe(error), 1)
        os._exit(0)


if __name__ == "__main__":
    main()
