#include "puzzle/engine/position.hpp"

#include <algorithm>
#include <utility>

namespace quintet::puzzle {
namespace {

Symmetry standard_symmetry(const Board& goal) {
  return std::ranges::min(upright_symmetries({goal.rows(), goal.columns()}), {},
                          [&](const Symmetry& symmetry) { return symmetry(goal.blank()); });
}

char tile_direction(int from, int to, int columns) {
  if (to == from - columns) return 'U';
  if (to == from + columns) return 'D';
  return to < from ? 'L' : 'R';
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

void Position::spell(const Board& board, const Path& path, Solution& solution) const {
  std::vector<int> users_cell(board.cells());
  for (int cell = 0; cell < board.cells(); ++cell) users_cell[symmetry(cell)] = cell;
  std::vector<int> tiles = board.tiles();
  int cell = blank;
  for (const Move move : path) {
    const int to = users_cell[cell];
    cell = shape.neighbor(cell, move);
    const int from = users_cell[cell];
    solution.tiles.push_back(tiles[from]);
    solution.moves.push_back(tile_direction(from, to, board.columns()));
    std::swap(tiles[from], tiles[to]);
  }
}

}  // namespace quintet::puzzle
