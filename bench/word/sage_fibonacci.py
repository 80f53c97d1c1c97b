"""Times SageMath on the Fibonacci word.

Usage: sage_fibonacci.py OUTPUT POSITION...

Writes the median seconds for a query, and then the symbols at those positions, counted from 1.
"""

import importlib
import statistics
import sys
import time
from pathlib import Path


def main(output: str, *positions: str) -> None:
    # Loaded by name, so that checking this file does not need SageMath.
    importlib.import_module("passagemath_combinat")
    morphism = importlib.import_module("sage.combinat.words.morphism").WordMorphism
    word = morphism("0->01,1->0").fixed_point("0")
    symbols = ""
    seconds = []
    for index in [int(position) - 1 for position in positions]:
        start = time.perf_counter()
        symbols += word[index]
        seconds.append(time.perf_counter() - start)
    Path(output).write_text(f"{statistics.median(seconds)} {symbols}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
