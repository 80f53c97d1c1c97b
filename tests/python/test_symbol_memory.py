"""GMP ends the process when it gets no memory, so `symbol` must refuse before that."""

import subprocess
import sys

PROGRAM = """
import math, resource, quintet

letters = [chr(0x100 + i) for i in range(120)]
pairs = list(zip(letters, letters[1:] + letters[:1]))
branching = {a: letters[0] + b for a, b in pairs[:12]} | {letters[12]: letters[0]}
wide = {a: a * 1000 + b * 1000 for a, b in pairs}
chain = {a: a + b for a, b in pairs[:-1]} | {letters[-1]: letters[-1]}
queries = [
    lambda: quintet.symbol(math.inf, "10^3000", rules=branching),
    lambda: quintet.symbol(5000, rules=wide, size=True),
    lambda: quintet.symbol("10^700", rules=chain, size=True),
    lambda: quintet.symbol(math.inf, "10^300", rules=chain),
]
for rules in (branching, wide, chain):
    quintet.symbol(1, 1, rules=rules)
ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
for query in queries:
    for megabytes in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 512):
        with open("/proc/self/status") as status:
            used = next(int(line.split()[1]) for line in status if line.startswith("VmData"))
        resource.setrlimit(resource.RLIMIT_DATA, (used * 1024 + (megabytes << 20), ceiling))
        try:
            answer = query()
            break
        except MemoryError:
            print("refused")
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
    print(answer == query())
"""


def test_too_little_memory_raises_memory_error_and_spoils_no_later_answer():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "refused" in done.stdout
    assert done.stdout.count("True") == 4
