#include "terrain/gis/gdal/crs.hpp"

#include <cpl_string.h>
#include <fmt/format.h>

#include <array>
#include <limits>
#include <string_view>

#include "quintet/error.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

/// EPSG puts latitude first; rasters and users do not.
Crs with_x_first(OGRSpatialReferenceH crs) {
  OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
  return Crs(crs);
}

/// Most netCDF grids of the globe name no system, only the unit of their axes.
bool has_longitude_axis(GDALDatasetH dataset) {
  CSLConstList entry = GDALGetMetadata(dataset, nullptr);
  for (; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::string_view(*entry).ends_with("#units=degrees_east")) return true;
  }
  return false;
}

Crs map_part(const Crs& crs) {
  Crs flat(OSRClone(crs.get()));
  OSRDemoteTo2D(flat.get(), nullptr);
  return flat;
}

}  // namespace

Crs wgs84() { return with_x_first(OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG)); }

Crs crs_of(GDALDatasetH dataset) {
  if (OGRSpatialReferenceH own = GDALGetSpatialRef(dataset)) return with_x_first(OSRClone(own));
  std::array<double, 6> terms{};
  const bool in_degrees = GDALGetGeoTransform(dataset, terms.data()) == CE_None &&
                          std::abs(terms[0]) <= 361 && std::abs(terms[3]) <= 91;
  return in_degrees && has_longitude_axis(dataset) ? wgs84() : nullptr;
}

bool same_on_map(const Crs& first, const Crs& second) {
  constexpr std::array<const char*, 3> kOptions = {
      "IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
  return OSRIsSameEx(map_part(first).get(), map_part(second).get(), kOptions.data()) != 0;
}

void reproject(std::span<Point> points, const Crs& from, const Crs& to) {
  OGRCoordinateTransformationH change = OCTNewCoordinateTransformation(from.get(), to.get());
  if (change == nullptr) {
    throw InputError(
        fmt::format("the raster's coordinate system has no WGS 84 longitudes and latitudes: {}",
                    Session::failure().value_or("GDAL gives no cause")));
  }
  for (Point& point : points) {
    constexpr double kNowhere = std::numeric_limits<double>::quiet_NaN();
    if (OCTTransform(change, 1, &point.x, &point.y, nullptr) == 0) point = {kNowhere, kNowhere};
  }
  OCTDestroyCoordinateTransformation(change);
}

}  // namespace quintet::raster::gdal
