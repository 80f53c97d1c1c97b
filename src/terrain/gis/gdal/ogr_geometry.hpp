#pragma once

// Between OGR's shapes and ours.

#include <ogr_api.h>

#include <memory>
#include <type_traits>

#include "terrain/study/features.hpp"

namespace quintet::raster::gdal {

struct OgrDeleter {
  void operator()(OGRGeometryH geometry) const { OGR_G_DestroyGeometry(geometry); }
};
struct FeatureDeleter {
  void operator()(OGRFeatureH feature) const { OGR_F_Destroy(feature); }
};
using OgrGeometry = std::unique_ptr<std::remove_pointer_t<OGRGeometryH>, OgrDeleter>;
using OgrFeature = std::unique_ptr<std::remove_pointer_t<OGRFeatureH>, FeatureDeleter>;

OgrGeometry to_ogr(Point point);
OgrGeometry to_ogr(const study::Line& line, OGRwkbGeometryType type = wkbLineString);
OgrGeometry to_ogr(const study::Polygon& polygon);

/// Adds the parts of `shape` to `geometry`, with arcs as short straight steps and without heights.
void add_parts(OGRGeometryH shape, study::Geometry& geometry);

}  // namespace quintet::raster::gdal
