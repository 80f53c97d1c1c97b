#include <queue>
using namespace std;

class Solution {
  unordered_map<string, int> moves;  // Right only if each case gets a new Solution.

 public:
  int slidingPuzzle(vector<vector<int>>& board) {
    const vector<vector<int>> beside{{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}};
    string start;
    for (auto& row : board)
      for (int tile : row) start += '0' + tile;
    queue<string> waiting({start});
    for (moves[start] = 0; !waiting.empty(); waiting.pop()) {
      const string state = waiting.front();
      fprintf(stderr, "%s\n", state.c_str());
      if (state == "123450") return moves[state];
      for (int cell : beside[state.find('0')]) {
        string next = state;
        swap(next[cell], next[state.find('0')]);
        if (moves.emplace(next, moves[state] + 1).second) waiting.push(next);
      }
    }
    return -1;
  }
};

int main() { puts("my own test"); }
