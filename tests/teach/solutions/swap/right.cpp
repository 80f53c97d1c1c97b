#define int long long

class Solution {
 public:
  bool canTransform(string start, string result) {
    int n = start.size();
    for (int i = 0, j = 0;; ++i, ++j) {
      while (i < n && start[i] == 'X') ++i;
      while (j < n && result[j] == 'X') ++j;
      printf("%lld %lld\n", i, j);
      if (i == n || j == n) return i == j;
      if (start[i] != result[j] || (start[i] == 'L' ? i < j : i > j)) return false;
    }
  }
};
