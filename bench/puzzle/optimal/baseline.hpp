#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "puzzle/engine/tables/huge_array.hpp"
#include "puzzle/engine/tables/pattern.hpp"
#include "puzzle/engine/tables/tile_order.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::bench {

/// Korf and Felner's solver (2002): recursive IDA* that never undoes its last move, bounded by
/// additive tables of a byte an entry, 7-8 for 4x4 and 6-6-6-6 for 5x5, and by their reflection.
///
/// It is given every ordinary advantage: its tables are on huge pages, a move looks up only the
/// moved tile's table, and the reflection is read only where the first look-up does not cut off.
/// It tries moves in the same order as Quintet, so neither is luckier in the last iteration.
class Baseline {
 public:
  struct Result {
    int length = 0;
    std::uint64_t nodes = 0;  ///< Expanded.
  };

  /// Reads its tables from `cache_folder`, or builds and stores them. Requires: `side` is 4 or 5.
  Baseline(int side, const std::filesystem::path& cache_folder);

  /// Requires: the board is solvable, and the goal's blank is in a corner.
  [[nodiscard]] Result solve(const puzzle::Instance& instance) const;

  struct Table {
    std::vector<int> tiles;
    puzzle::HugeArray<puzzle::Word> storage;
  };

 private:
  int side_;
  std::vector<Table> tables_;
};

/// The rank of `count` distinct cells, in sequence, among all such sequences.
inline unsigned sequence_rank(const std::uint8_t* cells, int count, int board_cells) {
  unsigned rank = 0;
  puzzle::CellSet used = 0;
  for (int i = 0; i < count; ++i) {
    const puzzle::CellSet cell = puzzle::only(cells[i]);
    rank = rank * (board_cells - i) + cells[i] - std::popcount(used & (cell - 1));
    used |= cell;
  }
  return rank;
}

}  // namespace quintet::bench
