"""What all results have in common."""

from dataclasses import dataclass, field
from typing import Any, ClassVar


@dataclass(frozen=True, kw_only=True)
class Result:
    """The keys that the command's JSON has for every problem. Results can be pickled."""

    command: ClassVar[str]
    input: dict[str, Any] = field(repr=False)
    """By name, each operand and option that affects the answer."""
    stats: dict[str, float] = field(repr=False, compare=False)
    """`solve_seconds`, and counters such as `nodes`."""
