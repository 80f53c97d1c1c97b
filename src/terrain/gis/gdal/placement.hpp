#pragma once

#include <gdal.h>

#include <optional>

#include "terrain/gis/gdal/cf_variable.hpp"
#include "terrain/gis/gdal/crs.hpp"

namespace quintet::raster::gdal {

/// Where a raster lies. The transform gives easting or longitude first, as `crs` takes it, in
/// whichever order the file has its axes.
struct Placement {
  std::optional<Affine> transform;
  Crs crs;
};

Placement placement_of(GDALDatasetH dataset, const std::optional<CfVariable>& variable);

}  // namespace quintet::raster::gdal
