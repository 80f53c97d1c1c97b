class Solution {
 public:
  int kthGrammar(int n, int k) {
    vector<int> row{0};
    while (--n > 0) {
      vector<int> next;
      for (int symbol : row) next.push_back(symbol), next.push_back(1 - symbol);
      row = next;
    }
    return row[k - 1];
  }
};
