class Solution {
 public:
  int swimInWater(vector<vector<int>>& grid) {
    int n = grid.size(), level = 0;
    priority_queue<tuple<int, int, int>, vector<tuple<int, int, int>>, greater<>> shore;
    auto reach = [&](int r, int c) {
      if (r < 0 || c < 0 || r >= n || c >= n || grid[r][c] < 0) return;
      shore.emplace(exchange(grid[r][c], -1), r, c);
    };
    for (reach(0, 0);;) {
      auto [height, r, c] = shore.top();
      shore.pop();
      cout << "at " << r << "," << c << endl;
      level = max(level, height);
      if (r == n - 1 && c == n - 1) return level;
      reach(r + 1, c), reach(r - 1, c), reach(r, c + 1), reach(r, c - 1);
    }
  }
};
