"""`split`: a search tree cut in two at a key."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from quintet import _core
from quintet._arguments import text_of
from quintet._reasons import Reasons
from quintet._result import Result


class Relink(NamedTuple):
    """A child link that a split changed, by keys."""

    parent: int
    side: Literal["left", "right"]
    old: int | None
    new: int | None


@dataclass(frozen=True, kw_only=True)
class SplitResult(Result, Reasons):
    """What `split` found."""

    command = "split"
    answer: list[list[int | None]]
    """In level order, the tree of the keys up to the target, and the tree of the rest."""
    relinked: list[Relink]
    """From the root down."""

    def _render(self, wanted: _core.Wanted) -> bytes:
        return _core.render_split(wanted, self.input["tree"], self.input["target"])


def split(tree: object, target: int | str | None = None) -> SplitResult:
    """Splits a search tree into the keys up to and including `target`, and the keys above it.

    A child that lands on its parent's side keeps that parent.

    Args:
        tree: Distinct 64-bit keys in level order with None for a missing child, or a string such
            as "[4,2,null,1]". Alone, it is the contest's whole input line.
        target: The command's V.

    >>> split([4, 2, 6, 1, 3, 5, 7], 2).answer
    [[2, 1], [4, 3, 6, None, None, 5, 7]]
    """
    operands = (tree,) if target is None else (tree, target)
    before, key, low, high, links, seconds = _core.split([text_of(item) for item in operands])
    return SplitResult(
        answer=[low, high],
        relinked=[Relink(*link) for link in links],
        input={"tree": before, "target": key},
        stats={"solve_seconds": seconds, "links": len(links)},
    )
