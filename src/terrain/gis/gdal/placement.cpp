#include "terrain/gis/gdal/placement.hpp"

#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

namespace quintet::raster::gdal {
namespace {

std::optional<Affine> stored_transform(GDALDatasetH dataset) {
  Affine transform;
  const bool known = GDALGetGeoTransform(dataset, transform.terms.data()) == CE_None;
  // Several drivers answer with the identity where they know nothing.
  const bool placed = known && transform.is_invertible() &&
                      (transform.terms != Affine().terms || GDALGetSpatialRef(dataset) != nullptr);
  return placed ? std::optional(transform) : std::nullopt;
}

Affine with_axes_swapped(const Affine& transform) {
  const auto& terms = transform.terms;
  return {{terms[3], terms[4], terms[5], terms[0], terms[1], terms[2]}};
}

/// It looks at a cell's centre, since the cells of a global grid may overhang the poles.
bool could_be_degrees(const Affine& transform) {
  const Point first = transform.to_map({0.5, 0.5});
  return std::abs(first.x) <= 361 && std::abs(first.y) <= 91;
}

/// The axis of `crs`, counted from 1, that a point's first coordinate stands for.
int first_axis_of(OGRSpatialReferenceH crs) {
  int count = 0;
  const int* const axes = OSRGetDataAxisToSRSAxisMapping(crs, &count);
  return count >= 2 ? std::abs(axes[0]) : 1;
}

/// Whether the dataset's transform gives northing or latitude first.
bool has_y_first(GDALDatasetH dataset, const Placement& stored,
                 const std::optional<CfVariable>& variable) {
  using Direction = terrain::CfAxis::Direction;
  if (variable && (variable->rows.direction() != Direction::unknown ||
                   variable->columns.direction() != Direction::unknown)) {
    return terrain::is_transposed(variable->rows, variable->columns);
  }
  if (!stored.crs || first_axis_of(GDALGetSpatialRef(dataset)) == first_axis_of(stored.crs.get())) {
    return false;
  }
  // Programs often leave this order at its default by mistake, which shows in a latitude past 90°.
  return OSRIsGeographic(stored.crs.get()) == 0 ||
         could_be_degrees(with_axes_swapped(*stored.transform));
}

/// Most netCDF grids of the globe name no system, only the unit of their axes. A copy in another
/// format keeps that unit in its metadata.
bool has_axes_in_degrees(GDALDatasetH dataset, const std::optional<CfVariable>& variable) {
  if (variable) return variable->rows.is_geographic() || variable->columns.is_geographic();
  constexpr std::string_view kKey = "#units=";
  CSLConstList entry = GDALGetMetadata(dataset, nullptr);
  for (; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::size_t at = text.find(kKey);
    if (at != std::string::npos &&
        terrain::CfAxis{.units = text.substr(at + kKey.size())}.is_geographic()) {
      return true;
    }
  }
  return false;
}

}  // namespace

Placement placement_of(GDALDatasetH dataset, const std::optional<CfVariable>& variable) {
  Placement place{stored_transform(dataset), crs_of(dataset)};
  if (!place.transform) return place;
  if (has_y_first(dataset, place, variable)) place.transform = with_axes_swapped(*place.transform);
  if (!place.crs && could_be_degrees(*place.transform) && has_axes_in_degrees(dataset, variable)) {
    place.crs = wgs84();
  }
  return place;
}

}  // namespace quintet::raster::gdal
