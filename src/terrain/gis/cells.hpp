#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <variant>

#include "quintet/terrain/grid.hpp"

namespace quintet::raster {

using terrain::CellType;
using terrain::Shape;
using terrain::Window;

/// Holds a cell of any type exactly.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);

/// The side of the blocks in which GeoTIFFs are written.
inline constexpr std::uint64_t kBlockSide = 256;

constexpr bool is_floating(CellType type) {
  return type == CellType::float32 || type == CellType::float64;
}

/// Whether a scale or offset came back as given. Some formats keep them as text, to fewer digits.
inline bool is_kept_as_text(double given, double kept) {
  return std::abs(given - kept) <= 1e-12 * std::abs(given);
}

/// Calls `work` with a zero of the C++ type that `type` stands for.
template <class Work>
decltype(auto) with_cell_type(CellType type, const Work& work) {
  return std::visit(work, terrain::zero_of(type));
}

/// `piece`, which counts from the corner of `window`, as a window of the whole grid.
inline Window within(const Window& window, const Window& piece) {
  return {{window.origin.row + piece.origin.row, window.origin.column + piece.origin.column},
          piece.shape};
}

/// Calls `visit` with small windows that tile `shape` on the seams of blocks, from the top down.
template <class Visit>
void for_each_piece(Shape shape, const Visit& visit) {
  constexpr std::uint64_t kColumns = 4 * kBlockSide;
  for (std::uint64_t row = 0; row < shape.rows; row += kBlockSide) {
    for (std::uint64_t column = 0; column < shape.columns; column += kColumns) {
      visit(Window{
          {row, column},
          {std::min(kBlockSide, shape.rows - row), std::min(kColumns, shape.columns - column)}});
    }
  }
}

}  // namespace quintet::raster
