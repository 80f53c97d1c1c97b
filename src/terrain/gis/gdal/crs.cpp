#include "terrain/gis/gdal/crs.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>

#include "quintet/error.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

/// EPSG puts latitude first; rasters and users do not.
Crs with_x_first(OGRSpatialReferenceH crs) {
  OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
  return Crs(crs);
}

Crs map_part(const Crs& crs) {
  Crs flat(OSRClone(crs.get()));
  OSRDemoteTo2D(flat.get(), nullptr);
  return flat;
}

}  // namespace

Crs wgs84() { return with_x_first(OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG)); }

Crs crs_of(GDALDatasetH dataset) {
  OGRSpatialReferenceH own = GDALGetSpatialRef(dataset);
  return own != nullptr ? with_x_first(OSRClone(own)) : nullptr;
}

Crs flat_copy(OGRSpatialReferenceH crs) {
  return crs != nullptr ? map_part(Crs(OSRClone(crs))) : nullptr;
}

Crs lonlat_for(const Crs& crs) {
  // Every ellipsoid and sphere that stands for the Earth is this close to WGS 84, and Venus is not.
  constexpr double kEarthlyShare = 0.02;
  const double radius = OSRGetSemiMajor(crs.get(), nullptr);
  if (std::abs(radius / SRS_WGS84_SEMIMAJOR - 1) < kEarthlyShare) return wgs84();
  OGRSpatialReferenceH own = OSRCloneGeogCS(crs.get());
  return own != nullptr ? with_x_first(own) : wgs84();
}

bool same_on_map(const Crs& first, const Crs& second) {
  constexpr std::array<const char*, 3> kOptions = {
      "IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
  return OSRIsSameEx(map_part(first).get(), map_part(second).get(), kOptions.data()) != 0;
}

void reproject(std::span<Point> points, const Crs& from, const Crs& to) {
  OGRCoordinateTransformationH change =
      OCTNewCoordinateTransformation(map_part(from).get(), map_part(to).get());
  if (change == nullptr) {
    throw InputError(
        fmt::format("the raster's coordinate system has no longitudes and latitudes: {}",
                    Session::failure().value_or("GDAL gives no cause")));
  }
  for (Point& point : points) {
    constexpr double kNowhere = std::numeric_limits<double>::quiet_NaN();
    if (OCTTransform(change, 1, &point.x, &point.y, nullptr) == 0) point = {kNowhere, kNowhere};
  }
  OCTDestroyCoordinateTransformation(change);
}

}  // namespace quintet::raster::gdal
