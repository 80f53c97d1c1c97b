#include "puzzle/engine/position.hpp"

#include <algorithm>

namespace quintet::puzzle {
namespace {

Symmetry standard_symmetry(const Board& goal) {
  return std::ranges::min(upright_symmetries({goal.rows(), goal.columns()}), {},
                          [&](const Symmetry& symmetry) { return symmetry(goal.blank()); });
}

}  // namespace

Position::Position(const Board& board, const Board& goal)
    : symmetry(standard_symmetry(goal)),
      shape(symmetry.image()),
      blank(symmetry(board.blank())),
      blank_home(symmetry(goal.blank())),
      homes(board.cells()) {
  std::vector<int> home_of(goal.cells());
  for (int cell = 0; cell < goal.cells(); ++cell) home_of[goal.tiles()[cell]] = symmetry(cell);
  for (int cell = 0; cell < goal.cells(); ++cell) {
    homes[symmetry(cell)] = home_of[board.tiles()[cell]];
  }
}

Path Position::on_users_board(Path path) const {
  for (Move& move : path) {
    if (symmetry.transpose) move ^= 1;  // This swaps up with left, and right with down.
    const bool vertical = move == kBlankUp || move == kBlankDown;
    if (vertical ? symmetry.flip_rows : symmetry.flip_columns) move = undoing(move);
  }
  return path;
}

}  // namespace quintet::puzzle
