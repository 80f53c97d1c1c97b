#pragma once

#include <gdal.h>
#include <ogr_srs_api.h>

#include <memory>
#include <span>
#include <type_traits>

#include "terrain/study/affine.hpp"

namespace quintet::raster::gdal {

struct CrsReleaser {
  void operator()(OGRSpatialReferenceH crs) const { OSRRelease(crs); }
};

/// A coordinate reference system with x, or longitude, first; or none.
using Crs = std::unique_ptr<std::remove_pointer_t<OGRSpatialReferenceH>, CrsReleaser>;

Crs wgs84();

/// The system of `dataset`, or none.
Crs crs_of(GDALDatasetH dataset);

/// The part of `crs` that places things on the map, with nothing about heights; none for none.
Crs flat_copy(OGRSpatialReferenceH crs);

/// The system of a user's longitudes and latitudes: WGS 84, or on another planet its own.
Crs lonlat_for(const Crs& crs);

/// Whether they agree on the map, whatever each says of heights.
bool same_on_map(const Crs& first, const Crs& second);

/// Throws: InputError if the two systems cannot be related.
void reproject(std::span<Point> points, const Crs& from, const Crs& to);

}  // namespace quintet::raster::gdal
