#include "terrain/command/reasons.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "terrain/command/places.hpp"
#include "terrain/gis/output.hpp"
#include "terrain/picture/map.hpp"
#include "terrain/text/explanation.hpp"

namespace quintet::cli {
namespace {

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
  return options.memory.leaving_for_picture(picture::bytes_to_draw(grid.shape(), request.picture));
}

notation::Site site_of(const Grid& grid, const Request& request) {
  notation::Site site{placement_of(grid), grid.layout().type, grid.units()};
  site.is_for_page = request.picture == PictureFormat::html;
  if (grid.raster() != nullptr) site.map_units = grid.raster()->map_units();
  try {
    site.measure(ground_sizes_of(grid, {}));
  } catch (const InputError&) {
    // Cells that cannot be measured can still be drawn, and then each counts as 1.
    site.in_metres = false;
  }
  return site;
}

void add_reasons(const Grid& /*grid*/, const notation::WaterScene& scene, const Request& request,
                 Report& report) {
  if (request.explain) report.explanation = notation::explain_water(scene);
  if (request.picture == PictureFormat::none) return;
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  report.picture = picture::draw_map(scene, request.picture_request(),
                                     program.parent_path().parent_path() / "lib/quintet");
}

}  // namespace quintet::cli
