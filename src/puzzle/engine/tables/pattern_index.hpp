#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "puzzle/engine/shape.hpp"
#include "puzzle/engine/tables/huge_array.hpp"
#include "puzzle/engine/tables/tile_order.hpp"

namespace quintet::puzzle {

/// A tile's slide from one cell to the next, as it affects the order of a pattern.
struct Slide {
  Slide() = default;
  Slide(int from_cell, int to_cell);

  /// The argument for `reordered`, when the pattern's tiles stand on `occupied`.
  [[nodiscard]] int jump(CellSet occupied) const {
    constexpr std::uint64_t kBitsInNibble = 0x4332322132212110;
    const CellSet passed = (occupied >> first_passed) & passed_mask;
    return (static_cast<int>(kBitsInNibble >> (4 * passed)) & 7) ^ backward;
  }

  CellSet ends = 0;
  std::uint8_t from = 0;
  std::uint8_t first_passed = 0;  ///< A slide up or down passes up to four cells in reading order.
  std::uint8_t passed_mask = 0;
  std::int8_t backward = 0;  ///< -1 toward cell 0, else 0.
};

/// A perfect hash of the states of any pattern of so many tiles on an upright board. The cells that
/// they occupy and the region that holds the blank choose a row. Their order chooses a bit in it.
class PatternIndex {
 public:
  /// The rows of one placement.
  struct Regions {
    [[nodiscard]] unsigned row_of(unsigned blank) const {
      return first_row + ((of_cell[blank / 2] >> (4 * (blank % 2))) & 15);
    }

    std::array<std::uint8_t, 13> of_cell;  ///< A nibble each.
    unsigned first_row : 24;
  } __attribute__((packed, aligned(16)));

  PatternIndex(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] int tiles() const { return tiles_; }
  [[nodiscard]] const OrderIndex& orders() const { return orders_; }
  [[nodiscard]] unsigned rows() const { return rows_; }
  [[nodiscard]] unsigned row_words() const { return row_words_; }
  [[nodiscard]] std::size_t words() const { return std::size_t{rows_} * row_words_; }

  /// Every set of cells that the tiles can occupy, in increasing order.
  [[nodiscard]] const std::vector<CellSet>& placements() const { return placements_; }

  /// The index in `placements()`. Bits above the 26th are ignored.
  [[nodiscard]] unsigned placement_of(CellSet occupied) const {
    return low_rank_[occupied & kHalfMask] + high_rank_[(occupied >> kHalfBits) & kHalfMask];
  }

  /// A placement's rows are consecutive. Requires: `placement` <= placements().size().
  [[nodiscard]] unsigned first_row(std::size_t placement) const {
    return regions_.data()[placement].first_row;
  }

  [[nodiscard]] const Regions& regions_of(CellSet occupied) const {
    return regions_.data()[placement_of(occupied)];
  }

  [[nodiscard]] unsigned row_of(CellSet occupied, unsigned blank) const {
    return regions_of(occupied).row_of(blank);
  }

  [[nodiscard]] std::size_t word_of(CellSet occupied, unsigned blank, Order order) const {
    return std::size_t{row_of(occupied, blank)} * row_words_ + orders_.word_of(order);
  }

 private:
  static constexpr int kHalfBits = 13;
  static constexpr CellSet kHalfMask = only(kHalfBits) - 1;

  void rank_halves();
  void number_regions();

  Shape shape_;
  int tiles_;
  OrderIndex orders_;
  unsigned row_words_;
  unsigned rows_ = 0;
  std::vector<CellSet> placements_;
  HugeArray<Regions> regions_;
  std::array<std::uint32_t, kHalfMask + 1> low_rank_{};
  std::array<std::uint32_t, kHalfMask + 1> high_rank_{};
};

/// The ways to choose `chosen` of `all` things.
constexpr std::uint64_t choose(int all, int chosen) {
  std::uint64_t ways = chosen <= all ? 1 : 0;
  for (int step = 0; step < chosen && ways > 0; ++step) ways = ways * (all - step) / (step + 1);
  return ways;
}

}  // namespace quintet::puzzle
