#pragma once

#include "terrain/gis/gdal/crs.hpp"
#include "terrain/gis/vector.hpp"

namespace quintet::raster::gdal {

/// As `raster::read_vector`.
VectorFile read_layers(const std::string& name, const Frame& frame, const Control& control,
                       Misses misses);

/// The system of the frame's map coordinates, or none.
Crs crs_of(const Frame& frame);

}  // namespace quintet::raster::gdal
