#include "terrain/command/geojson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <span>
#include <string>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

/// Calls `visit(position, jumps)` along the route, a stretch at a time so that memory stays small.
/// `jumps` is whether the antimeridian lies between this position and the last.
template <class Visit>
void walk_route(const study::Placement& grid, std::span<const terrain::Cell> route,
                const Visit& visit) {
  constexpr std::size_t kStretch = 1 << 16;
  std::optional<raster::Point> last;
  for (std::size_t i = 0; i < route.size(); i += kStretch) {
    for (const raster::Point position :
         study::positions_of(grid, route.subspan(i, std::min(kStretch, route.size() - i)))) {
      if (!std::isfinite(position.x + position.y)) {
        throw InputError("--route: part of the route has no longitude and latitude");
      }
      visit(position, grid.to_lonlat && last && std::abs(position.x - last->x) > 180);
      last = position;
    }
  }
}

std::string position_text(raster::Point position) {
  return fmt::format("[{:.15g},{:.15g}]", position.x, position.y);
}

/// GeoJSON asks that a line be cut where it crosses the antimeridian.
std::string antimeridian_cut(raster::Point before, raster::Point after) {
  const double side = std::copysign(180, before.x);
  const double step = after.x + 2 * side - before.x;
  const double y = before.y + (step == 0 ? 0 : (after.y - before.y) * (side - before.x) / step);
  return fmt::format("{}],[{},", position_text({side, y}), position_text({-side, y}));
}

void write_route_geometry(StagedFile& file, const study::Placement& grid,
                          std::span<const terrain::Cell> route) {
  constexpr std::size_t kFlushBytes = 1 << 18;
  bool is_cut = false;
  walk_route(grid, route, [&](raster::Point, bool jumps) { is_cut |= jumps; });
  std::string text = is_cut ? R"({"type":"MultiLineString","coordinates":[[)"
                            : R"({"type":"LineString","coordinates":[)";
  std::optional<raster::Point> last;
  walk_route(grid, route, [&](raster::Point position, bool jumps) {
    if (last) text += ',';
    if (jumps) text += antimeridian_cut(*last, position);
    text += position_text(position);
    last = position;
    if (text.size() > kFlushBytes) file.append(std::exchange(text, ""));
  });
  if (route.size() == 1) text += ',' + position_text(*last);  // A line needs two positions.
  file.append(text + (is_cut ? "]]}" : "]}"));
}

}  // namespace

bool may_name_geojson(const std::string& path) {
  // Any other name will do, since routes also go to pipes and to names such as route.txt.
  constexpr std::array kOtherFormats = {
      ".csv", ".dxf",    ".fgb", ".gdb", ".geojsonl", ".geojsons", ".gml",     ".gpkg",
      ".gpx", ".gz",     ".kml", ".kmz", ".mif",      ".nc",       ".parquet", ".png",
      ".shp", ".sqlite", ".tab", ".tif", ".tiff",     ".xlsx",     ".zip"};
  const std::string extension = std::filesystem::path(path).extension();
  return std::ranges::none_of(kOtherFormats, [&](std::string_view other) {
    return notation::equal_ignoring_case(extension, other);
  });
}

void write_route(StagedFile& file, const study::Placement& grid, notation::Units units,
                 const std::optional<terrain::Crossing>& crossing, const Control& control) {
  file.append(R"({"type":"FeatureCollection","features":[)");
  if (crossing) {
    if (!grid.to_lonlat) {
      control.warn(
          fmt::format("{} names no coordinate system, so the route is in {}", grid.title,
                      grid.transform ? "its own coordinates" : "columns (x) and rows (y)"));
    }
    std::string level = notation::level_text(crossing->level, units);
    if (level.ends_with("inf")) level = '"' + level + '"';
    file.append(fmt::format(
        "\n"
        R"({{"type":"Feature","properties":{{"kind":"route","level":{},"cells":{}}},"geometry":)",
        level, crossing->route.size()));
    write_route_geometry(file, grid, crossing->route);
    file.append(fmt::format(
        "}},\n"
        R"({{"type":"Feature","properties":{{"kind":"pass","level":{},"row":{},"column":{}}},)"
        R"("geometry":{{"type":"Point","coordinates":{}}}}})"
        "\n",
        level, crossing->pass.row, crossing->pass.column,
        position_text(study::positions_of(grid, {&crossing->pass, 1}).front())));
  }
  file.append("]}\n");
}

}  // namespace quintet::cli
