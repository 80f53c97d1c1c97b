#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

inline std::uint64_t end_row(const Window& window) { return window.origin.row + window.shape.rows; }

inline std::uint64_t end_column(const Window& window) {
  return window.origin.column + window.shape.columns;
}

inline bool contains(const Window& window, Cell cell) {
  return cell.row - window.origin.row < window.shape.rows &&
         cell.column - window.origin.column < window.shape.columns;
}

inline std::uint64_t divide_up(std::uint64_t count, std::uint64_t step) {
  return count / step + (count % step != 0 ? 1 : 0);
}

inline const std::byte* address_of(const GridView& grid, Cell cell) {
  return static_cast<const std::byte*>(grid.cells()) +
         (cell.row * grid.stride() + cell.column) * size_of(grid.encoding().type);
}

/// Returns the part of `mask` that starts at `origin`, in a grid with `columns` columns.
MaskView mask_from(MaskView mask, std::uint64_t columns, Cell origin);

/// Cuts `window` into parts of shape `step`, row after row. The last ones may be smaller.
std::vector<Window> cut(const Window& window, Shape step);

/// Throws: InputError if `shape` is empty, or its cells cannot be counted in 63 bits.
void require_shape(Shape shape);

/// Throws: InputError if `window` is empty or reaches outside `shape`.
void require_inside(Shape shape, const Window& window);

/// Throws: InputError if `cell` is outside `shape`. `role` names it, as in "the start".
void require_inside(Shape shape, Cell cell, std::string_view role);

std::string outside_message(Shape shape, Cell cell, std::string_view role);
std::string no_data_message(Cell cell, std::string_view role);

}  // namespace quintet::terrain
