#include "quintet/terrain/depths.hpp"

#include <cmath>
#include <type_traits>

#include "terrain/engine/typed_row.hpp"

namespace quintet::terrain {
namespace {

template <class T>
using DepthOf = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

/// A long double holds a cell of any type exactly, so 64-bit heights lose no digits.
template <class T>
void store_depths(const GridView& heights, const GridView& levels, DepthOf<T>* depth,
                  std::optional<long double> surface, double step) {
  const bool reversed = heights.encoding().reversed;
  for (std::size_t row = 0; row < heights.shape().rows; ++row) {
    const TypedRow<T> ground(heights, row);
    const TypedRow<T> water(levels, row);
    for (std::size_t column = 0; column < heights.shape().columns; ++column, ++depth) {
      *depth = NAN;
      if (!water.has_data(column)) continue;
      const long double level = water[column];
      const long double top = surface.value_or(level);
      if (reversed ? level < top : level > top) continue;
      // Infinite water on infinite ground has no depth, though their difference is NaN.
      *depth = static_cast<DepthOf<T>>(top == ground[column] ? 0 : (top - ground[column]) * step);
    }
  }
}

}  // namespace

CellType depth_type(CellType heights) {
  return std::visit([]<class T>(T) { return type_of(DepthOf<T>{}); }, zero_of(heights));
}

void depths(const GridView& heights, const GridView& levels, void* result,
            std::optional<long double> surface, double scale) {
  const Encoding& encoding = heights.encoding();
  if (levels.shape() != heights.shape() || levels.encoding().type != encoding.type) {
    throw InputError("the levels differ from the heights in shape or in cell type");
  }
  if (result == nullptr ||
      reinterpret_cast<std::uintptr_t>(result) % size_of(depth_type(encoding.type)) != 0) {
    throw InputError("the depths are to go to a null or misaligned address");
  }
  const double step = std::copysign(scale, encoding.reversed ? -1 : 1);
  std::visit(
      [&]<class T>(T) {
        store_depths<T>(heights, levels, static_cast<DepthOf<T>*>(result), surface, step);
      },
      zero_of(encoding.type));
}

}  // namespace quintet::terrain
