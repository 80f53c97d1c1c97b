#pragma once

#include <gdal.h>

#include <string>
#include <vector>

namespace quintet::raster::gdal {

/// The names of what a mosaic is read from, where GDAL leaves them out of its list of files: the
/// index and rasters of a GTI, and subdatasets such as NETCDF:"sea.nc":z in a VRT.
std::vector<std::string> unlisted_parts(GDALDatasetH dataset);

}  // namespace quintet::raster::gdal
