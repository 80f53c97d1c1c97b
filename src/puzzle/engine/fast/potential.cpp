#include "puzzle/engine/fast/potential.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quintet::puzzle::fast {
namespace {

constexpr int kWindowRadius = 10;
/// On a narrow board the window grows longer, until it has twice this many cells.
constexpr int kHalfWindowCells = 100;
constexpr int kSweeps = 30;
constexpr int kOverRelaxationQuarters = 6;

}  // namespace

// Square roots are exactly rounded, as `pow` is not, so every machine gets the same table.
TileCosts::TileCosts(int quarters) {
  for (int distance = 1; distance < kStride; ++distance) {
    double cost = kStep * distance;
    for (int i = 0; i < quarters; ++i) cost *= std::sqrt(std::sqrt(distance));
    by_offset_[kStride + distance] = by_offset_[kStride - distance] = static_cast<int>(cost);
  }
}

std::int64_t TileCosts::total(const Grid& grid) const {
  std::int64_t sum = 0;
  grid.open().for_each([&](Cell cell) {
    const Cell tile = grid.tile_at(cell);
    if (tile == kNoTile) return;
    sum += of(row_of(cell) - row_of(tile)) + of(column_of(cell) - column_of(tile));
  });
  return sum;
}

void Potential::fit(const Grid& grid, const TileCosts& costs) {
  const Area& open = grid.open();
  const int radius =
      std::max(kWindowRadius, kHalfWindowCells / std::min(open.height(), open.width()));
  const int row = row_of(grid.blank());
  const int column = column_of(grid.blank());
  window_ = {std::max(open.top, row - radius), std::max(open.left, column - radius),
             std::min(open.bottom, row + radius), std::min(open.right, column + radius)};
  stride_ = window_.width() + 2;
  const int size = stride_ * (window_.height() + 2);
  heights_.assign(size, 0);
  sources_.assign(size, 0);
  shares_.assign(size, 0);

  std::array<int, kStride> by_row{};
  std::array<int, kStride> by_column{};
  const auto rise = [&](Cell from, Cell to) {
    return from == grid.blank() ? 0 : costs.rise(grid.tile_at(from), from, to);
  };
  const auto add_edge = [&](Cell a, Cell b, int& line_sum) {
    const int gain = (rise(a, b) - rise(b, a)) / 2;
    line_sum += gain;
    sources_[index(a)] -= gain;
    sources_[index(b)] += gain;
    ++shares_[index(a)];
    ++shares_[index(b)];
  };
  window_.for_each([&](Cell cell) {
    if (row_of(cell) > window_.top) add_edge(cell - kStride, cell, by_row[row_of(cell)]);
    if (column_of(cell) > window_.left) add_edge(cell - 1, cell, by_column[column_of(cell)]);
  });

  // Whole rows and columns give the broad shape, which the sweeps would be slow to find.
  std::partial_sum(by_row.begin(), by_row.end(), by_row.begin());
  std::partial_sum(by_column.begin(), by_column.end(), by_column.begin());
  window_.for_each([&](Cell cell) {
    heights_[index(cell)] =
        by_row[row_of(cell)] / window_.width() + by_column[column_of(cell)] / window_.height();
    shares_[index(cell)] = 12 / shares_[index(cell)];
  });
  // Red-black over-relaxation of Poisson's equation.
  for (int sweep = 0; sweep < 2 * kSweeps; ++sweep) {
    for (int r = 1; r <= window_.height(); ++r) {
      for (int at = r * stride_ + 1 + (r + sweep) % 2; at < (r + 1) * stride_ - 1; at += 2) {
        const int around =
            heights_[at - 1] + heights_[at + 1] + heights_[at - stride_] + heights_[at + stride_];
        heights_[at] += ((around + sources_[at]) * shares_[at] / 12 - heights_[at]) *
                        kOverRelaxationQuarters / 4;
      }
    }
  }
}

}  // namespace quintet::puzzle::fast
