#pragma once

#include <cpl_string.h>
#include <gdal.h>

#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// How a request is met. Windows always go into a tiled GeoTIFF. Where that is not what was asked
/// for, it is a draft that the format's own driver copies.
struct Format {
  GDALDriverH driver = nullptr;
  bool needs_draft = false;
  CPLStringList tiff_options;
  CPLStringList copy_options;
};

/// Throws: InputError if no driver writes such an extension, or it refuses an option.
Format format_for(const WriteRequest& request);

/// Reads a copy back, since drivers round, clip and drop what they cannot hold, and some miss a
/// failed write.
/// Throws: InputError if it differs from the draft, unless the user's own options may have asked
///         for that. IoError if it cannot be read.
void require_faithful_copy(const std::string& draft, const WriteRequest& request);

}  // namespace quintet::raster::gdal
