#include "check/puzzle/generators.hpp"

#include <utility>

namespace quintet::check {

TileBoard shuffled_board(int rows, int columns, Random& random) {
  TileBoard board = ordered_board(rows, columns);
  random.shuffle(board.tiles);
  return board;
}

TileBoard solvable_board(const TileBoard& goal, Random& random) {
  TileBoard board = goal;
  if (goal.rows == 1 || goal.columns == 1) {
    std::erase(board.tiles, 0);
    board.tiles.insert(board.tiles.begin() + random.below(std::ssize(goal.tiles)), 0);
    return board;
  }
  do {
    random.shuffle(board.tiles);
  } while (!can_reach(board, goal));
  return board;
}

TileBoard scrambled_board(TileBoard goal, int moves, Random& random) {
  if (goal.tiles.size() < 2) return goal;
  int blank = goal.blank();
  int before = -1;
  for (int made = 0; made < moves; ++made) {
    std::vector<int> choices;
    for (const char move : std::string_view("UDLR")) {
      const int cell = moving_cell(goal, blank, move);
      if (cell >= 0 && cell != before) choices.push_back(cell);
    }
    const int cell = choices.empty() ? before : choices[random.below(choices.size())];
    std::swap(goal.tiles[blank], goal.tiles[cell]);
    before = std::exchange(blank, cell);
  }
  return goal;
}

}  // namespace quintet::check
