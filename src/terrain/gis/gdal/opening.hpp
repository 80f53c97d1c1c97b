#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster::gdal {

/// Opens a raster that has bands, looking into an archive or at a file's one subdataset if need be.
/// Throws: InputError, IoError, LimitError, as `raster::open` does.
Dataset open_dataset(const std::string& name, const ReadOptions& options);

/// The files that `dataset` is read from, with those of a mosaic's parts, each checked for the
/// faults that GDAL would read as zeros.
/// Throws: IoError, InputError.
std::vector<std::filesystem::path> checked_files(GDALDatasetH dataset, const Control& control);

/// Throws what suits the session's failure in reading `name`.
[[noreturn]] void throw_read_failure(const std::string& name);

}  // namespace quintet::raster::gdal
