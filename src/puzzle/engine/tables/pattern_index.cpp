#include "puzzle/engine/tables/pattern_index.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace quintet::puzzle {
namespace {

std::vector<CellSet> all_placements(int cells, int tiles) {
  std::vector<CellSet> placements;
  placements.reserve(choose(cells, tiles));
  for (CellSet set = only(tiles) - 1; set < only(cells);) {
    placements.push_back(set);
    const CellSet carried = set + (set & -set);
    set = carried | ((set ^ carried) >> (2 + std::countr_zero(set)));
  }
  return placements;
}

}  // namespace

Slide::Slide(int from_cell, int to_cell)
    : ends(only(from_cell) | only(to_cell)),
      from(static_cast<std::uint8_t>(from_cell)),
      first_passed(static_cast<std::uint8_t>(std::min(from_cell, to_cell) + 1)),
      passed_mask(static_cast<std::uint8_t>(only(std::abs(from_cell - to_cell) - 1) - 1)),
      backward(to_cell < from_cell ? -1 : 0) {}

PatternIndex::PatternIndex(Shape shape, int tiles)
    : shape_(shape),
      tiles_(tiles),
      orders_(tiles),
      row_words_(orders_.words()),
      placements_(all_placements(shape.cells(), tiles)),
      regions_(placements_.size() + 1) {
  rank_halves();
  number_regions();
}

/// A set's rank is the sum of choose(cell, n) over its n-th cells. The high half knows its own n,
/// since the set's size is fixed.
void PatternIndex::rank_halves() {
  const auto partial_rank = [](CellSet cells, int earlier) {
    std::uint64_t rank = 0;
    for (; cells != 0; cells &= cells - 1) rank += choose(std::countr_zero(cells), ++earlier);
    return static_cast<std::uint32_t>(rank);
  };
  for (CellSet half = 0; half <= kHalfMask && half < only(shape_.cells()); ++half) {
    const int count = std::popcount(half);
    if (count > tiles_) continue;
    low_rank_[half] = partial_rank(half, 0);
    if (half << kHalfBits < only(shape_.cells())) {
      high_rank_[half] = partial_rank(half << kHalfBits, tiles_ - count);
    }
  }
}

void PatternIndex::number_regions() {
  const RegionFinder finder(shape_);
  Regions* regions = regions_.data();
  for (const CellSet occupied : placements_) {
    regions->first_row = rows_ & 0xffffff;
    CellSet unnumbered = finder.all() & ~occupied;
    for (unsigned number = 0; unnumbered != 0; ++number, ++rows_) {
      CellSet region = finder.region_of(std::countr_zero(unnumbered), occupied);
      unnumbered &= ~region;
      for (; number > 0 && region != 0; region &= region - 1) {
        const int cell = std::countr_zero(region);
        regions->of_cell[cell / 2] |= static_cast<std::uint8_t>(number << (4 * (cell % 2)));
      }
    }
    ++regions;
  }
  regions->first_row = rows_ & 0xffffff;
}

}  // namespace quintet::puzzle
