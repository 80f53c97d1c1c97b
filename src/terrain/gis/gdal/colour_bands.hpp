#pragma once

#include <gdal.h>

#include <optional>
#include <string>

#include "terrain/gis/cells.hpp"
#include "terrain/study/colour_heights.hpp"

namespace quintet::raster::gdal {

/// Whether the raster's pixels are colours: three bands of bytes, or one with a palette.
bool has_colours(GDALDatasetH dataset);

/// Reads the heights that a raster's colours stand for.
class ColourBands {
 public:
  /// Throws: InputError if the raster `name` has no colours.
  ColourBands(GDALDatasetH dataset, terrain::ColourEncoding encoding, const std::string& name);

  /// The height of the colour that the bands' nodata values make up, if all three have one.
  [[nodiscard]] std::optional<Number> nodata() const;

  /// Stores a window row by row, and says whether GDAL could read it.
  [[nodiscard]] bool read(const Window& window, float* heights) const;

 private:
  GDALDatasetH dataset_;
  terrain::ColourEncoding encoding_;
};

}  // namespace quintet::raster::gdal
