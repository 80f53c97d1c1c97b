#pragma once

#include <vector>

#include "puzzle/engine/shape.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// A board and its goal in standard form, so that goals which differ only by relabelling or
/// symmetry look alike: upright, with the blank's home as early as a symmetry can put it, and each
/// tile named after its home cell.
struct Position {
  /// Requires: the shapes are equal.
  Position(const Board& board, const Board& goal);

  /// The same path on the board that this was made from.
  [[nodiscard]] Path on_users_board(Path path) const;

  Symmetry symmetry;  ///< From the user's cells to these.
  Shape shape;
  int blank;
  int blank_home;
  std::vector<int> homes;  ///< For each cell, where its tile belongs.
};

}  // namespace quintet::puzzle
