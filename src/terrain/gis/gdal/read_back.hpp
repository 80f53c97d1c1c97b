#pragma once

#include <string>

#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// Reads a copy back, since drivers round, clip and drop what they cannot hold, and some miss a
/// failed write.
/// Throws: InputError if it differs from the draft, unless the user's own options may have asked
///         for that. IoError if it cannot be read.
void require_faithful_copy(const std::string& draft, const WriteRequest& request);

}  // namespace quintet::raster::gdal
