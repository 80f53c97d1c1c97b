#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzle/engine/fast/grid.hpp"

namespace quintet::puzzle::fast {

/// Brings tiles home one at a time, as a person does. Its solutions are long, but it cannot fail,
/// and a move costs constant time.
class Placer {
 public:
  explicit Placer(Grid& grid) : grid_(grid), marks_(grid.size()) {}

  /// Brings home the tile of `line.at(index)`. The last two tiles can only go in together, so the
  /// last but one brings both.
  /// Requires: the cells before `index` are locked, and two more lines are open behind this one.
  void place(const Line& line, int index);

  /// Solves an open area of at most 2x2 cells.
  void finish();

  /// Moves the blank to `target` by a shortest path that avoids locked cells.
  void walk_to(Cell target);

 private:
  struct Mark {
    std::uint32_t walk = 0;  ///< The last walk that reached this cell.
    Move move = 0;
  };
  struct Lead {
    Cell cell;
    Move move;
  };

  bool find_direct_walk(Cell target);
  void find_any_walk(Cell target);
  bool overtake(Move forward);
  void step_tile(Cell tile, const Line& line, Cell target);
  void arrange(std::span<const Cell> window, std::span<const Cell> tiles);

  Grid& grid_;
  std::vector<Mark> marks_;
  std::uint32_t walk_ = 0;
  std::vector<Lead> direct_;
  std::vector<Lead> detours_;
  Path path_;
};

}  // namespace quintet::puzzle::fast
