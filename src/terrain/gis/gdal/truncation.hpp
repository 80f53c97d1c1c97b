#pragma once

#include <gdal.h>

#include <cstdint>
#include <string>

namespace quintet::raster::gdal {

/// The bytes that all the bands take, uncompressed.
std::uint64_t bytes_of_cells(GDALDatasetH dataset);

/// In some formats GDAL makes up the missing end of a file, and reports nothing.
/// Throws: IoError if `path`, the file of `dataset`, is shorter than its header says.
void require_untruncated(GDALDatasetH dataset, const std::string& path);

/// GDAL passes over an `.aux.xml` that it cannot parse, and with it the nodata value or the scale.
/// Throws: IoError if `path` is such a file.
void require_readable_sidecar(const std::string& path);

}  // namespace quintet::raster::gdal
