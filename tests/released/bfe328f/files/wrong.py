class Solution:
    def kthGrammar(self, n, k):
        return k.bit_count() % 2
