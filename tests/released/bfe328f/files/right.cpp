class Solution {
 public:
  int kthGrammar(int, int k) { return __builtin_parity(k - 1); }
};
