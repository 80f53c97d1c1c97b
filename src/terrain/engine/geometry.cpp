#include "terrain/engine/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "quintet/error.hpp"

namespace quintet::terrain {

MaskView mask_from(MaskView mask, std::uint64_t columns, Cell origin) {
  const std::size_t stride = mask.stride == 0 ? columns : mask.stride;
  if (stride < columns) {
    throw InputError(
        fmt::format("a mask's stride of {} is shorter than a row of {} cells", stride, columns));
  }
  if (mask.bytes == nullptr) return {nullptr, stride};
  return {mask.bytes + origin.row * stride + origin.column, stride};
}

std::vector<Window> cut(const Window& window, Shape step) {
  std::vector<Window> parts;
  for (auto row = window.origin.row; row < end_row(window); row += step.rows) {
    for (auto column = window.origin.column; column < end_column(window); column += step.columns) {
      parts.push_back({{row, column},
                       {std::min(step.rows, end_row(window) - row),
                        std::min(step.columns, end_column(window) - column)}});
    }
  }
  return parts;
}

void require_shape(Shape shape) {
  if (shape.rows == 0 || shape.columns == 0) throw InputError("the grid has no cells");
  if (shape.rows > INT64_MAX / shape.columns) {
    throw InputError(
        fmt::format("a grid of {} x {} has too many cells to count", shape.rows, shape.columns));
  }
}

void require_inside(Shape shape, const Window& window) {
  require_shape(window.shape);
  if (!contains({{}, shape}, window.origin) || window.shape.rows > shape.rows - window.origin.row ||
      window.shape.columns > shape.columns - window.origin.column) {
    throw InputError(fmt::format("the {} x {} cells at [{}, {}] reach outside the {} x {} grid",
                                 window.shape.rows, window.shape.columns, window.origin.row,
                                 window.origin.column, shape.rows, shape.columns));
  }
}

void require_inside(Shape shape, Cell cell, std::string_view role) {
  if (!contains({{}, shape}, cell)) throw InputError(outside_message(shape, cell, role));
}

std::string outside_message(Shape shape, Cell cell, std::string_view role) {
  return fmt::format("{} [{}, {}] is outside the grid, which has {} rows and {} columns", role,
                     cell.row, cell.column, shape.rows, shape.columns);
}

std::string no_data_message(Cell cell, std::string_view role) {
  return fmt::format("{} [{}, {}] has no data", role, cell.row, cell.column);
}

}  // namespace quintet::terrain
