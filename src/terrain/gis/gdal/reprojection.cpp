#include "terrain/gis/gdal/reprojection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/text/encoding.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

std::string system_name(const Crs& crs) {
  const char* const name = OSRGetName(crs.get());
  return notation::quote(name != nullptr ? name : "unknown");
}

/// The grid's bounds in degrees, with a wide margin. Null if they cross the antimeridian.
OgrGeometry region_around(const study::Placement& grid, OGRCoordinateTransformationH to_degrees) {
  constexpr double kMargin = 5;
  constexpr int kPointsOnEachSide = 21;
  const Point size = grid.size();
  OGREnvelope own;
  for (const Point corner : {Point{0, 0}, Point{size.x, 0}, Point{0, size.y}, size}) {
    own.Merge(grid.to_map(corner).x, grid.to_map(corner).y);
  }
  Point low;
  Point high;
  if (to_degrees == nullptr ||
      OCTTransformBounds(to_degrees, own.MinX, own.MinY, own.MaxX, own.MaxY, &low.x, &low.y,
                         &high.x, &high.y, kPointsOnEachSide) == 0 ||
      !(low.x < high.x) || !std::isfinite(low.x + low.y + high.x + high.y)) {
    return nullptr;
  }
  low = {low.x - kMargin, low.y - kMargin};
  high = {high.x + kMargin, high.y + kMargin};
  return to_ogr(study::Polygon{{low, {high.x, low.y}, high, {low.x, high.y}, low}});
}

/// The part of `shape` in `region`, or null if it is best left whole.
OgrGeometry cut_to(OGRGeometryH shape, OGRGeometryH region) {
  OGREnvelope own;
  OGREnvelope bounds;
  OGR_G_GetEnvelope(shape, &own);
  OGR_G_GetEnvelope(region, &bounds);
  if (bounds.Contains(own) != 0 || bounds.Intersects(own) == 0) return nullptr;
  OgrGeometry part(OGR_G_Intersection(shape, region));
  // An edge of many degrees is a curve in the projection.
  constexpr double kLongestStep = 0.01;
  if (part) OGR_G_Segmentize(part.get(), kLongestStep);
  return part;
}

}  // namespace

Reprojection::Reprojection(const Crs& from, const Crs& to, const study::Placement& grid,
                           const std::string& title) {
  if (same_on_map(from, to)) return;
  change_.reset(OCTNewCoordinateTransformation(from.get(), to.get()));
  if (!change_) {
    throw InputError(
        fmt::format("the coordinate system of {}, {}, cannot be related to that of {}, {}", title,
                    system_name(from), grid.title, system_name(to)));
  }
  if (OSRIsGeographic(from.get()) != 0 && !grid.geographic) {
    region_ =
        region_around(grid, Change(OCTNewCoordinateTransformation(to.get(), from.get())).get());
  }
}

study::Geometry Reprojection::apply(OGRGeometryH shape) const {
  study::Geometry geometry;
  const OgrGeometry part = region_ ? cut_to(shape, region_.get()) : nullptr;
  add_parts(part ? part.get() : shape, geometry);
  if (!change_) return geometry;
  geometry.for_each_path([this](study::Line& path) {
    for (Point& point : path) {
      if (OCTTransform(change_.get(), 1, &point.x, &point.y, nullptr) == 0) point = {NAN, NAN};
    }
  });
  Session::forget();
  return geometry;
}

}  // namespace quintet::raster::gdal
