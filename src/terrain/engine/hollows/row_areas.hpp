#pragma once

#include <cstdint>
#include <vector>

#include "quintet/terrain/hollows.hpp"

namespace quintet::terrain {

/// The area of a cell in each row, as a weight times `unit()`. Where all cells are alike the weight
/// is 1, so that sums of them are exact in any order.
class RowAreas {
 public:
  /// Throws: InputError unless the sizes, areas and scale of `rules` suit a grid of `shape`.
  RowAreas(const RunoffRules& rules, Shape shape);

  [[nodiscard]] double unit() const { return is_uniform() ? areas_[0] : 1; }
  [[nodiscard]] double weight(std::uint64_t row) const { return is_uniform() ? 1 : areas_[row]; }
  [[nodiscard]] bool is_uniform() const { return areas_.size() == 1; }

 private:
  std::vector<double> areas_;
};

/// Throws: InputError, which says that the hollow at `cell` has no finite volume.
[[noreturn]] void throw_bottomless(Cell cell);

}  // namespace quintet::terrain
