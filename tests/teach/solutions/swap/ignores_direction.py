class Solution:
    def canTransform(self, start: str, result: str) -> bool:
        return start.replace("X", "") == result.replace("X", "")
