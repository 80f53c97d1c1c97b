class Solution:
    def kthGrammar(self, n: int, k: int) -> int:
        flips = 0
        while k != 1:
            flips += 1 - k % 2
            k = k // 2 + 1
        return flips % 2
