#include "puzzle/engine/fast/grid.hpp"

#include <algorithm>

namespace quintet::puzzle::fast {

void extend(Path& path, Move move) {
  if (!path.empty() && path.back() == undoing(move)) {
    path.pop_back();
  } else {
    path.push_back(move);
  }
}

Move move_towards(Cell from, Cell to) {
  const int down = row_of(to) - row_of(from);
  const int right = column_of(to) - column_of(from);
  if (std::abs(down) > std::abs(right)) return down < 0 ? kBlankUp : kBlankDown;
  return right < 0 ? kBlankLeft : kBlankRight;
}

Path reversed(const Path& path) {
  Path back(path.size());
  std::transform(path.rbegin(), path.rend(), back.begin(), undoing);
  return back;
}

Grid::Grid(const Board& board, const Board& goal)
    : tiles_(cell_at(board.rows() + 2, 0), kNoTile),
      cells_(tiles_.size()),
      locked_(tiles_.size(), 1),
      open_{1, 1, board.rows(), board.columns()} {
  std::vector<Tile> homes(goal.cells());
  int index = 0;
  open_.for_each([&](Cell cell) { homes[goal.tiles()[index++]] = static_cast<Tile>(cell); });
  blank_home_ = homes[0];
  homes[0] = kNoTile;
  index = 0;
  open_.for_each([&](Cell cell) {
    tiles_[cell] = homes[board.tiles()[index++]];
    cells_[tiles_[cell]] = static_cast<Tile>(cell);
    locked_[cell] = 0;
  });
  blank_ = cells_[kNoTile];
  open_.for_each([&](Cell tile) { misplaced_ += is_misplaced(tile) ? 1 : 0; });
}

void Grid::play(Move move) {
  const Cell from = blank_ + kSteps[move];
  misplaced_ += static_cast<int>(tiles_[from] == from) - static_cast<int>(tiles_[from] == blank_);
  try_step(kSteps[move]);
  extend(path_, move);
}

void Grid::play_with_goal(Move move) {
  tiles_[blank_] = cells_[blank_] = static_cast<Tile>(blank_);
  blank_ = blank_home_ = blank_ + kSteps[move];
  tiles_[blank_] = kNoTile;
  extend(path_, move);
  extend(goal_path_, move);
}

void Grid::close(const Line& line) {
  for (int index = 0; index < line.length; ++index) set_locked(line.at(index), true);
  if (line.inward == kStride) ++open_.top;
  if (line.inward == -kStride) --open_.bottom;
  if (line.inward == 1) ++open_.left;
  if (line.inward == -1) --open_.right;
}

Path Grid::solution() const {
  Path path = path_;
  for (const Move move : reversed(goal_path_)) extend(path, move);
  return path;
}

}  // namespace quintet::puzzle::fast
