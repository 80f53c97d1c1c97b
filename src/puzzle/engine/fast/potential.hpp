#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "puzzle/engine/fast/grid.hpp"

namespace quintet::puzzle::fast {

/// A tile's cost by its distance from home along one axis.
class TileCosts {
 public:
  /// What the first step from home costs.
  static constexpr int kStep = 256;

  /// The distance to the power of 1 + `quarters` / 4. Above 1, far tiles can push past near ones.
  explicit TileCosts(int quarters);

  /// By how much the cost of `tile` rises as it goes between two adjacent cells.
  [[nodiscard]] int rise(Cell tile, Cell from, Cell to) const {
    if (row_of(from) == row_of(to)) {
      return of(column_of(to) - column_of(tile)) - of(column_of(from) - column_of(tile));
    }
    return of(row_of(to) - row_of(tile)) - of(row_of(from) - row_of(tile));
  }

  /// The cost of all tiles. Cost: O(open cells).
  [[nodiscard]] std::int64_t total(const Grid& grid) const;

 private:
  [[nodiscard]] int of(int offset) const { return by_offset_[offset + kStride]; }

  std::array<int, 2 * kStride> by_offset_{};
};

/// Where most tiles need to go one way, the blank lowers their cost by running the other way. It
/// then ends in a corner, which it can leave only by giving that gain back. This is the part of the
/// gain that depends only on the blank's cell. A search that cancels it out avoids the trap.
class Potential {
 public:
  /// Fits heights around the blank, by least squares, to the gains of single moves.
  void fit(const Grid& grid, const TileCosts& costs);

  [[nodiscard]] bool covers(Cell cell) const { return window_.contains(cell); }

  /// Requires: `covers(cell)`.
  [[nodiscard]] int height(Cell cell) const { return heights_[index(cell)]; }

 private:
  [[nodiscard]] int index(Cell cell) const {
    return (row_of(cell) - window_.top + 1) * stride_ + column_of(cell) - window_.left + 1;
  }

  Area window_{};
  int stride_ = 0;
  std::vector<int> heights_;  ///< With a ring of zeros, as are the next two.
  std::vector<int> sources_;
  std::vector<int> shares_;  ///< Twelfths: one over the number of neighbours.
};

}  // namespace quintet::puzzle::fast
