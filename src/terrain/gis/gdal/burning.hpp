#pragma once

// From shapes to cells, and back.

#include "terrain/gis/vector.hpp"

namespace quintet::raster::gdal {

/// As `raster::rasterize`.
void burn(const study::Geometry& geometry, bool all_touched, Shape shape, std::uint8_t* cells);

/// The polygons around `cells`. Cells that meet only at a corner get one each, so all are valid.
study::Geometry trace(const study::Footprint& cells, const Control& control);

}  // namespace quintet::raster::gdal
