#include "terrain/command/places.hpp"

#include <fmt/format.h>

#include "terrain/study/sources.hpp"

namespace quintet::cli {

study::Placement placement_of(const Grid& grid) {
  study::Placement placement{grid.shape(), grid.title(), grid.layout().transform};
  if (raster::Reader* const file = grid.raster(); placement.transform && file->has_crs()) {
    placement.from_lonlat = [file](std::span<raster::Point> points) { file->from_lonlat(points); };
    placement.to_lonlat = [file](std::span<raster::Point> points) { file->to_lonlat(points); };
    placement.geographic = file->is_geographic();
  }
  return placement;
}

study::GroundSizes ground_sizes_of(const Grid& grid, const Control& control) {
  if (grid.raster() == nullptr) return {};
  return study::measure_ground(placement_of(grid), grid.raster()->map_units(), control);
}

terrain::Cell locate_with_data(const Grid& grid, const notation::GivenPoint& point,
                               std::string_view option, const Control& control) {
  terrain::Cell cell;
  try {
    cell = study::locate(placement_of(grid), {&point, 1}).front();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", option, error.what()));
  }
  if (grid.read({cell, {1, 1}}).view().at({0, 0})) return cell;
  grid.require_some_data(control);
  throw InputError(study::no_data_at(cell, grid.title(), option));
}

}  // namespace quintet::cli
