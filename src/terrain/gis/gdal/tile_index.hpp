#pragma once

#include <gdal.h>

#include <string>
#include <vector>

namespace quintet::raster::gdal {

/// The index and the rasters behind a mosaic of GDAL's GTI driver, which does not list them among
/// its files. Empty for any other dataset.
std::vector<std::string> tile_index_parts(GDALDatasetH dataset);

}  // namespace quintet::raster::gdal
