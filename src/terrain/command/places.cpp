#include "terrain/command/places.hpp"

#include <fmt/format.h>

#include "terrain/study/sources.hpp"

namespace quintet::cli {
namespace {

terrain::Cell cell_under(const Grid& grid, const notation::GivenPoint& point,
                         std::string_view option) try {
  return study::locate(placement_of(grid), {&point, 1}).front();
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", option, error.what()));
}

}  // namespace

study::Placement placement_of(const Grid& grid) {
  study::Placement placement{grid.shape(), grid.title(), grid.layout().transform};
  if (raster::Reader* const file = grid.raster(); placement.transform && file->has_crs()) {
    placement.from_lonlat = [file](std::span<raster::Point> points) { file->from_lonlat(points); };
    placement.to_lonlat = [file](std::span<raster::Point> points) { file->to_lonlat(points); };
    placement.geographic = file->is_geographic();
  }
  return placement;
}

void require_same_map(const Grid& layer, const Grid& grid, std::string_view role) {
  study::require_same_grid(placement_of(layer), placement_of(grid), role);
  const bool both_placed = layer.layout().transform && grid.layout().transform;
  if (!both_placed || layer.raster()->shares_crs_with(*grid.raster())) return;
  throw InputError(
      fmt::format("the {} is on another grid: {} and {} have different coordinate systems; "
                  "reproject it first",
                  role, layer.title(), grid.title()));
}

study::GroundSizes ground_sizes_of(const Grid& grid, const Control& control) {
  study::GroundSizes ground;
  if (grid.raster() != nullptr) {
    ground = study::measure_ground(placement_of(grid), grid.raster()->map_units(), control);
  }
  ground.height_unit = grid.height_unit(control);
  return ground;
}

std::optional<study::GroundSizes> ground_sizes_if_measurable(const Grid& grid,
                                                             const Control& control) try {
  return ground_sizes_of(grid, control);
} catch (const InputError& error) {
  control.warn(fmt::format("there is no area or volume: {}", error.what()));
  return std::nullopt;
}

Json units_json(const study::GroundSizes& ground) {
  return Json::object({{"length", ground.length_unit()},
                       {"area", ground.area_unit()},
                       {"volume", ground.volume_unit()},
                       {"metres_per_height_unit", ground.height_unit}});
}

void record_ground(const Grid& grid, const study::GroundSizes& ground, Json::Members& input) {
  if (!grid.is_raster_without_file()) return;
  std::vector<Json> rows;
  for (std::size_t row = 0; row < ground.sizes.size(); ++row) {
    const auto [width, height, skew] = ground.sizes[row];
    rows.push_back(Json::array({width, height, skew, ground.areas[row]}));
  }
  input.emplace_back("cell_sizes", Json::array(std::move(rows)));
  input.emplace_back("metres_per_height_unit", ground.height_unit);
}

terrain::Cell locate_with_data(const Grid& grid, const notation::GivenPoint& point,
                               std::string_view option, const Control& control) {
  const terrain::Cell cell = cell_under(grid, point, option);
  if (grid.read({cell, {1, 1}}).view().at({0, 0})) return cell;
  const auto nearest = study::nearest_cell(grid.quiet_reader(control), cell, true, control);
  throw InputError(nearest ? study::no_data_at(cell, grid.title(), option, nearest)
                           : study::no_data_anywhere(grid.title()));
}

terrain::Cell locate_without_data(const Grid& grid, const notation::GivenPoint& point,
                                  std::string_view option, const Control& control) {
  const terrain::Cell cell = cell_under(grid, point, option);
  if (!grid.read({cell, {1, 1}}).view().at({0, 0})) return cell;
  throw InputError(
      study::no_sea_at(cell, grid.title(), option,
                       study::nearest_cell(grid.quiet_reader(control), cell, false, control)));
}

}  // namespace quintet::cli
