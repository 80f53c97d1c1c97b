#include "quintet/terrain/depths.hpp"

#include <cmath>
#include <type_traits>

#include "terrain/engine/typed_row.hpp"

namespace quintet::terrain {
namespace {

template <class T>
using DepthOf = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

/// `Wide` is the type in which the depths are worked out, and `step` is the signed scale.
template <class T, class Wide>
void store_depths(const GridView& heights, const GridView& levels, DepthOf<T>* depth,
                  std::optional<Wide> surface, Wide step) {
  const bool reversed = heights.encoding().reversed;
  const std::size_t columns = heights.shape().columns;
  for (std::size_t row = 0; row < heights.shape().rows; ++row, depth += columns) {
    const TypedRow<T> ground(heights, row);
    const TypedRow<T> water(levels, row);
    for (std::size_t column = 0; column < columns; ++column) {
      const Wide level = water[column];
      const Wide top = surface.value_or(level);
      const Wide floor = ground[column];
      const bool wet = water.has_data(column) && (reversed ? level >= top : level <= top);
      // Adding 0 turns -0 into 0, with no branch for the processor to guess.
      Wide rise = (top - floor) * step + 0;
      if (std::isnan(rise)) rise = 0;  // Infinite water on infinite ground has no depth.
      depth[column] = wet ? static_cast<DepthOf<T>>(rise) : NAN;
    }
  }
}

/// A long double holds a cell of any type exactly. A double is several times quicker, and gives the
/// same bits where the depth is the plain difference of two cells of up to 32 bits.
template <class T>
void store_depths_of(const GridView& heights, const GridView& levels, void* result,
                     std::optional<long double> surface, double step) {
  auto* const depth = static_cast<DepthOf<T>*>(result);
  if constexpr (sizeof(T) <= 4) {
    if (!surface && std::abs(step) == 1) {
      return store_depths<T, double>(heights, levels, depth, std::nullopt, step);
    }
  }
  store_depths<T, long double>(heights, levels, depth, surface, step);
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
  std::visit([&]<class T>(T) { store_depths_of<T>(heights, levels, result, surface, step); },
             zero_of(encoding.type));
}

}  // namespace quintet::terrain
