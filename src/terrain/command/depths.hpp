#pragma once

#include <optional>

#include "terrain/command/grid.hpp"

namespace quintet::cli {

/// Turns levels into depths of water, in real units, with NaN for no data.
class Depths {
 public:
  /// With a `level`, the depth under it of each cell that water reaches by then; dry cells have no
  /// data. Without one, each cell's depth under its own level.
  Depths(const raster::Layout& heights, std::optional<raster::Number> level);

  [[nodiscard]] const raster::Layout& layout() const { return layout_; }
  [[nodiscard]] Cells of(const terrain::GridView& heights, const terrain::GridView& levels) const;

 private:
  raster::Layout layout_;
  double scale_;
  std::optional<raster::Number> stored_level_;
};

}  // namespace quintet::cli
