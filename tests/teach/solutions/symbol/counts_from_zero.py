class Solution:
    def kthGrammar(self, n: int, k: int) -> int:
        return bin(k).count("1") % 2
