class Solution:
    def canTransform(self, start: str, result: str) -> bool:
        def tokens(lane):
            return [(cell, i) for i, cell in enumerate(lane) if cell != "X"]

        return all(
            a == b and (i >= j if a == "L" else i <= j)
            for (a, i), (b, j) in zip(tokens(start), tokens(result), strict=False)
        )
