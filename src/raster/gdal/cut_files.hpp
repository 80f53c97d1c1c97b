#pragma once

#include <gdal.h>

#include <string>

namespace quintet::raster::gdal {

/// GDAL reads the missing end of an ENVI or classic netCDF file as zeros, and reports nothing.
/// Throws: IoError if `path`, the file of `dataset`, is shorter than its header says.
void require_whole(GDALDatasetH dataset, const std::string& path);

}  // namespace quintet::raster::gdal
