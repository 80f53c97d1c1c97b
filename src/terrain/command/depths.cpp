#include "terrain/command/depths.hpp"

#include <cmath>

#include "quintet/terrain/depths.hpp"

namespace quintet::cli {

Depths::Depths(const raster::Layout& heights, std::optional<raster::Number> level)
    : layout_{.shape = heights.shape,
              .type = terrain::depth_type(heights.type),
              .nodata = NAN,
              .transform = heights.transform},
      scale_(heights.scale) {
  if (level) {
    stored_level_ = notation::stored_level(*level, heights.type, {heights.scale, heights.offset});
  }
}

Cells Depths::of(const terrain::GridView& heights, const terrain::GridView& levels) const {
  Cells depths(heights.shape(), layout_.encoding(), false);
  terrain::depths(heights, levels, depths.words.data(), stored_level_, scale_);
  return depths;
}

}  // namespace quintet::cli
