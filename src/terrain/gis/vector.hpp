#pragma once

// Reading vector files, and GDAL's rasteriser.

#include <filesystem>
#include <string>
#include <vector>

#include "terrain/gis/raster.hpp"
#include "terrain/study/footprint.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::raster {

/// The grid that shapes are read onto, or written from.
struct Frame {
  Shape shape;
  const Reader* raster =
      nullptr;  ///< Null for a grid in text, whose x is the column and y the row.
  std::string title = "the grid";  ///< What messages call it.

  /// It has all but the conversions to and from longitude and latitude.
  [[nodiscard]] study::Placement placement() const {
    if (raster == nullptr) return {shape, title};
    return {.shape = shape,
            .title = title,
            .transform = raster->layout().transform,
            .geographic = raster->has_crs() && raster->is_geographic()};
  }
};

struct VectorFile {
  study::Table table;  ///< Its features that have a shape, in the file's order.
  std::vector<std::filesystem::path> files;  ///< Its own first, then its sidecars.
};

/// Whether shapes that miss the grid are reported, or left for the caller to report.
enum class Misses { reported, allowed };

/// Reads a local vector file, in any coordinate system, into grid coordinates. `name` is a path,
/// with `|layername=NAME` after it to choose one layer. It warns if the file names no coordinate
/// system where the raster does, and if some shapes miss the grid.
/// Throws: InputError if it is no vector file, needs the network, has no shapes, or all of them
///         miss the grid. IoError if it is damaged, or GDAL cannot be loaded.
VectorFile read_vector(const std::string& name, const Frame& frame, const Control& control,
                       Misses misses = Misses::reported);

/// A `study::Rasterizer`, to pass to `study::footprint_of`.
void rasterize(const study::Geometry& geometry, bool all_touched, Shape shape, std::uint8_t* cells);

}  // namespace quintet::raster
