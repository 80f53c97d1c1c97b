class Solution:
    def kthGrammar(self, n: int, k: int) -> int:
        bits = k - 1
        for shift in 8, 4, 2, 1:
            bits ^= bits >> shift
        return bits & 1
