#pragma once

#include <cpl_string.h>
#include <gdal.h>

#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// How a request is met. Windows always go into a GeoTIFF whose blocks suit them. Where that is not
/// what was asked for, it is a draft that the format's own driver copies.
struct Format {
  GDALDriverH driver = nullptr;

  CPLStringList tiff_options;
  Shape block;
  bool tiled = true;
  bool own_deflate = true;  ///< False if the user's options bear on the blocks' bytes.

  bool needs_draft = false;
  CPLStringList copy_options;
  unsigned copy_threads = 1;
  std::uint64_t copy_bytes = 0;  ///< What copying takes, besides GDAL's cache.
};

/// Throws: InputError if no driver writes such an extension, or it refuses an option.
Format format_for(const WriteRequest& request);

}  // namespace quintet::raster::gdal
