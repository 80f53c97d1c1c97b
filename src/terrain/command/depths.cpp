#include "terrain/command/depths.hpp"

#include <cmath>
#include <limits>
#include <type_traits>

namespace quintet::cli {
namespace {

template <class Stored>
using DepthOf =
    std::conditional_t<sizeof(Stored) <= 2 || std::is_same_v<Stored, float>, float, double>;

}  // namespace

Depths::Depths(const raster::Layout& heights, std::optional<raster::Number> level)
    : layout_{.shape = heights.shape,
              .nodata = std::numeric_limits<raster::Number>::quiet_NaN(),
              .transform = heights.transform},
      scale_(heights.scale) {
  layout_.type = raster::with_cell_type(
      heights.type, []<class Stored>(Stored) { return terrain::type_of(DepthOf<Stored>{}); });
  if (level) {
    stored_level_ = notation::stored_level(*level, heights.type, {heights.scale, heights.offset});
  }
}

Cells Depths::of(const terrain::GridView& heights, const terrain::GridView& levels) const {
  const terrain::Shape shape = heights.shape();
  Cells depths(shape, layout_.encoding(), false);
  raster::with_cell_type(heights.encoding().type, [&]<class Stored>(Stored) {
    using Depth = DepthOf<Stored>;
    auto* depth = reinterpret_cast<Depth*>(depths.words.data());
    for (std::size_t row = 0; row < shape.rows; ++row) {
      const auto* const ground =
          static_cast<const Stored*>(heights.cells()) + row * heights.stride();
      const auto* const water = static_cast<const Stored*>(levels.cells()) + row * levels.stride();
      const std::uint8_t* const reached = levels.valid().bytes + row * levels.valid().stride;
      for (std::size_t column = 0; column < shape.columns; ++column, ++depth) {
        *depth = std::numeric_limits<Depth>::quiet_NaN();
        if (reached[column] == 0) continue;
        const raster::Number level = water[column];
        const raster::Number surface = stored_level_.value_or(level);
        if (scale_ > 0 ? level > surface : level < surface) continue;
        *depth =
            static_cast<Depth>(surface == ground[column] ? 0 : (surface - ground[column]) * scale_);
      }
    }
  });
  return depths;
}

}  // namespace quintet::cli
