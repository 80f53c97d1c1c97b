#include "cli/terrain/reasons.hpp"

#include <fmt/core.h>

#include "cli/terrain/places.hpp"
#include "notation/terrain/explanation.hpp"
#include "picture/terrain/map.hpp"

namespace quintet::cli {
namespace {

/// In the forms that --from takes.
std::string map_place_of(const Grid& grid, terrain::Cell cell) {
  const auto& transform = grid.layout().transform;
  if (!transform) return "";
  const raster::Point own = transform->to_map(
      {static_cast<double>(cell.column) + 0.5, static_cast<double>(cell.row) + 0.5});
  const std::string xy = fmt::format("xy:{:.10g},{:.10g}", own.x, own.y);
  if (!grid.raster()->has_crs()) return xy;
  try {
    const raster::Point place = positions_of(grid, {&cell, 1}).front();
    const std::string lonlat = fmt::format("lonlat:{:.6f},{:.6f}", place.x, place.y);
    return grid.raster()->is_geographic() ? lonlat : fmt::format("{}  {}", xy, lonlat);
  } catch (const InputError&) {
    return xy;  // A local system has no longitudes.
  }
}

}  // namespace

void add_reasons(const Grid& grid, const notation::WaterScene& scene, const Request& request,
                 Report& report) {
  if (request.explain) {
    report.explanation = notation::explain_water(
        scene, [&](terrain::Cell cell) { return map_place_of(grid, cell); });
  }
  if (request.picture == PictureFormat::none) return;
  const auto format =
      request.picture == PictureFormat::png ? picture::MapFormat::png : picture::MapFormat::svg;
  report.picture = picture::draw_water(scene, format, [](const picture::Bitmap& image) {
    return raster::encode_png(image.rgba, image.width, image.height);
  });
}

}  // namespace quintet::cli
