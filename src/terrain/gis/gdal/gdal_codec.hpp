#pragma once

#include "terrain/gis/gdal/deflate.hpp"
#include "terrain/gis/gdal/formats.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// Compresses a block as the user's creation options ask, on any thread. `shape` is the part of it
/// that lies in the raster. `compressed` is left empty if a sparse file leaves the block out.
/// Throws: IoError, LimitError.
void compress_with_gdal(Bytes& cells, Shape shape, const WriteRequest& request,
                        const Format& format, Bytes& compressed);

}  // namespace quintet::raster::gdal
