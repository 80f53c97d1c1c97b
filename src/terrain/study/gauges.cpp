#include "terrain/study/gauges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "terrain/study/features.hpp"
#include "terrain/study/nearest_cell.hpp"
#include "terrain/study/sources.hpp"

namespace quintet::study {
namespace {

[[noreturn]] void refuse_gauge(const Placement& grid, const terrain::ViewWindow& cells, Point place,
                               const std::string& fault) {
  if (!cells || !std::isfinite(std::hypot(place.x, place.y))) throw InputError(fault);
  const auto nearest = nearest_cell(grid.shape, cells, place, /*with_data=*/true);
  if (!nearest) throw InputError(no_data_anywhere(grid.title));
  throw InputError(fmt::format("{}; the nearest cell with data is [{}, {}], or cell:{},{}", fault,
                               nearest->row, nearest->column, nearest->row, nearest->column));
}

terrain::Cell gauge_with_data(const Placement& grid, const terrain::ViewWindow& cells,
                              terrain::Cell cell, std::string_view name) {
  if (!cells || cells({cell, {1, 1}}).at({0, 0})) return cell;
  refuse_gauge(
      grid, cells, centre_of(cell),
      fmt::format("{}: cell [{}, {}] of {} has no data", name, cell.row, cell.column, grid.title));
}

/// Where a point that missed the grid lies, counted in cells from its corner.
Point place_off_grid(const Placement& grid, const notation::GivenPoint& point) {
  if (!point.is_on_map()) return {point.second + 0.5, point.first + 0.5};
  Point on_map{point.first, point.second};
  if (point.kind == notation::PointKind::lonlat && grid.from_lonlat) grid.from_lonlat({&on_map, 1});
  if (grid.geographic) {
    const double middle = grid.to_map({grid.size().x / 2, grid.size().y / 2}).x;
    on_map.x = middle + std::remainder(on_map.x - middle, 360);
  }
  return grid.to_grid(on_map);
}

}  // namespace

terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells,
                           const notation::GivenPoint& point, std::string_view name) {
  terrain::Cell cell;
  try {
    cell = locate(grid, {&point, 1}).front();
  } catch (const PointError& error) {
    refuse_gauge(grid, cells, place_off_grid(grid, point),
                 fmt::format("{}: {}", name, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  return gauge_with_data(grid, cells, cell, name);
}

terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells, Point place,
                           std::string_view name) {
  if (!(place.x >= 0 && place.x <= grid.size().x && place.y >= 0 && place.y <= grid.size().y)) {
    refuse_gauge(grid, cells, place, fmt::format("{}: it is outside {}", name, grid.title));
  }
  const terrain::Cell cell{std::min(static_cast<std::uint64_t>(place.y), grid.shape.rows - 1),
                           std::min(static_cast<std::uint64_t>(place.x), grid.shape.columns - 1)};
  return gauge_with_data(grid, cells, cell, name);
}

terrain::GaugeSnap gauge_search(terrain::Shape shape, terrain::Cell gauge, Extent radius,
                                const GroundSizes& ground) {
  using Sizes = std::span<const terrain::CellSize>;
  return {shape, gauge, radius.amount, radius.in_cells ? Sizes() : Sizes(ground.sizes)};
}

}  // namespace quintet::study
