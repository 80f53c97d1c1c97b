#pragma once

#include <bit>
#include <compare>

#include "puzzle/engine/shape.hpp"

namespace quintet::puzzle {

/// The tiles of one pattern database, on an upright board. Only their own moves are counted.
struct Pattern {
  Shape shape{};
  CellSet homes = 0;         ///< Its tiles are numbered in the order of these cells.
  CellSet blank_region = 0;  ///< Where the blank may be once they are all at home.

  [[nodiscard]] int tiles() const { return std::popcount(homes); }

  /// Each move takes one tile to or from a `dark` cell of the chessboard.
  [[nodiscard]] int distance_parity(CellSet occupied, CellSet dark) const {
    return std::popcount((occupied ^ homes) & dark) % 2;
  }

  friend auto operator<=>(const Pattern&, const Pattern&) = default;
};

}  // namespace quintet::puzzle
