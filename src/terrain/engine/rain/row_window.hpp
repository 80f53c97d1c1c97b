#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "terrain/engine/drainage/real_heights.hpp"

namespace quintet::terrain {

/// One row of heights and those on either side of it, with NaN all round the grid.
template <class Real>
class RowWindow {
 public:
  explicit RowWindow(const GridView& grid) : grid_(grid) {
    for (std::vector<Real>& line : lines_) line.resize(grid.shape().columns + 2, kNan);
  }

  /// Moving on by one row loads only one.
  void move_to(std::uint64_t row) {
    const bool is_next = row != 0 && row == row_ + 1;
    if (is_next) std::rotate(lines_.begin(), lines_.begin() + 1, lines_.end());
    for (std::size_t i = is_next ? 2 : 0; i < lines_.size(); ++i) {
      if (row + i - 1 < grid_.shape().rows) {
        load_reals(grid_, {row + i - 1, 0}, grid_.shape().columns, &lines_[i][1]);
      } else {
        std::ranges::fill(lines_[i], kNan);
      }
    }
    row_ = row;
  }

  /// The heights that lie so many rows and columns, from -1 to 1, from each cell of the row.
  [[nodiscard]] const Real* shifted(int rows, int columns) const {
    return &lines_[rows + 1][columns + 1];
  }

 private:
  static constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();

  const GridView& grid_;
  std::array<std::vector<Real>, 3> lines_;
  std::uint64_t row_ = UINT64_MAX;
};

}  // namespace quintet::terrain
