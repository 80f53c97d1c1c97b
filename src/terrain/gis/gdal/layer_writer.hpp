#pragma once

#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// Whether the extension of `path` is that of a vector format that GDAL writes.
bool writes_features(const std::filesystem::path& path);

/// Throws: InputError if it is not, or the format cannot hold such features. IoError.
std::unique_ptr<FeatureWriter> create_layer(const FeatureRequest& request);

}  // namespace quintet::raster::gdal
