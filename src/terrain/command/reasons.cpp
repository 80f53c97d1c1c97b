#include "terrain/command/reasons.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "terrain/command/places.hpp"
#include "terrain/gis/output.hpp"
#include "terrain/picture/map.hpp"
#include "terrain/text/explanation.hpp"

namespace quintet::cli {
namespace {

/// The map coordinates of a cell's centre, in the forms that --from takes.
std::string map_place_of(const study::Placement& grid, terrain::Cell cell) {
  if (!grid.transform) return "";
  const raster::Point own =
      grid.to_map({static_cast<double>(cell.column) + 0.5, static_cast<double>(cell.row) + 0.5});
  std::string xy = fmt::format("xy:{:.10g},{:.10g}", own.x, own.y);
  if (!grid.to_lonlat) return xy;
  try {
    const raster::Point place = study::positions_of(grid, {&cell, 1}).front();
    const std::string lonlat = fmt::format("lonlat:{:.6f},{:.6f}", place.x, place.y);
    return grid.geographic ? lonlat : fmt::format("{}  {}", xy, lonlat);
  } catch (const InputError&) {
    return xy;  // A local system has no longitudes.
  }
}

picture::MapFormat map_format(const Request& request) {
  return request.picture == PictureFormat::png ? picture::MapFormat::png : picture::MapFormat::svg;
}

/// All names of one file resolve to the same path, even if the file is yet to be written.
std::filesystem::path resolved_path(const std::string& path) {
  std::error_code error;
  auto resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? std::filesystem::path(path) : resolved;
}

}  // namespace

MemoryBound plan_picture(const Grid& grid, const GridOptions& options, const Request& request,
                         const std::optional<std::string>& output, std::span<const Grid> masks) {
  if (!options.picture) return options.memory;
  raster::require_not_input(*options.picture, grid.files());
  for (const Grid& mask : masks) raster::require_not_input(*options.picture, mask.files());
  if (output && resolved_path(*output) == resolved_path(*options.picture)) {
    throw InputError(
        fmt::format("'{}' is named for both the result and --picture; choose two names", *output));
  }
  // GDAL encodes the pixels, and only a raster has loaded it already.
  constexpr std::uint64_t kLoadedGdalBytes = 48 << 20;
  return options.memory.leaving_for_picture(
      picture::bytes_to_draw(grid.shape(), map_format(request)) +
      (grid.raster() == nullptr ? kLoadedGdalBytes : 0));
}

void add_reasons(const Grid& grid, const notation::WaterScene& scene, const Request& request,
                 Report& report) {
  if (request.explain) {
    report.explanation = notation::explain_water(
        scene, [&](terrain::Cell cell) { return map_place_of(placement_of(grid), cell); });
  }
  if (request.picture == PictureFormat::none) return;
  report.picture =
      picture::draw_water(scene, map_format(request), [](const picture::Bitmap& image) {
        return raster::encode_png(image.rgba, image.width, image.height);
      });
}

}  // namespace quintet::cli
