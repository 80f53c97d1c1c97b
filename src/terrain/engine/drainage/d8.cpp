#include "terrain/engine/drainage/d8.hpp"

#include <fmt/format.h>

#include <cmath>

#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

double ground_distance(const CellSize& size, double rows, double columns) {
  const double down = rows * size.height;
  return std::hypot(columns * size.width + down * size.skew,
                    down * std::sqrt(1 - size.skew * size.skew));
}

StepLengths step_lengths(const CellSize& size, Neighbors neighbors) {
  const bool diagonals = neighbors == Neighbors::eight;
  const double rising = diagonals ? ground_distance(size, -1, 1) : NAN;
  const double falling = diagonals ? ground_distance(size, 1, 1) : NAN;
  return {size.width, size.height, size.width, size.height, rising, falling, rising, falling};
}

void require_sizes(std::span<const CellSize> sizes, Shape shape) {
  if (sizes.size() > 1 && sizes.size() != shape.rows) {
    throw InputError(fmt::format("there are {} cell sizes for {} rows", sizes.size(), shape.rows));
  }
  for (std::size_t row = 0; row < sizes.size(); ++row) {
    const auto [width, height, skew] = sizes[row];
    if (width > 0 && height > 0 && std::isfinite(width + height) && std::abs(skew) < 1) continue;
    throw InputError(fmt::format("the cells of row {} cannot measure {} by {} with a skew of {}",
                                 row, width, height, skew));
  }
}

void require_one_a_cell(std::size_t size, Shape shape, std::string_view name) {
  require_shape(shape);
  if (size == shape.cells()) return;
  throw InputError(fmt::format("there are {} {} for a grid of {} x {} cells", size, name,
                               shape.rows, shape.columns));
}

void throw_loop_through(Cell cell) {
  throw InputError(fmt::format("the flow directions run in a loop through cell [{}, {}]", cell.row,
                               cell.column));
}

}  // namespace quintet::terrain
