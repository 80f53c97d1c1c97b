#include "terrain/study/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quintet::study {
namespace {

using notation::PointKind;

/// Edges lie halfway between centres. Returns -1 if the centres fall, and the edges are negated.
double find_edges(std::span<const double> centres, std::vector<double>& edges) {
  if (centres.size() < 2) return 1;
  const double sign = centres.front() > centres.back() ? -1 : 1;
  edges = {sign * (centres[0] - (centres[1] - centres[0]) / 2)};
  for (std::size_t i = 1; i < centres.size(); ++i) {
    if (!(sign * centres[i - 1] < sign * centres[i])) {
      throw InputError("the grid's coordinates are out of order; sort it by them first");
    }
    edges.push_back(sign * std::midpoint(centres[i - 1], centres[i]));
  }
  edges.push_back(2 * sign * centres.back() - edges.back());
  return sign;
}

/// The place along an axis that is `index` cells from its start.
double place_at(const std::vector<double>& edges, double index) {
  if (edges.empty()) return index;
  const auto cell =
      static_cast<std::size_t>(std::clamp(index, 0.0, static_cast<double>(edges.size() - 2)));
  return std::lerp(edges[cell], edges[cell + 1], index - static_cast<double>(cell));
}

/// The inverse of `place_at`.
double index_at(const std::vector<double>& edges, double place) {
  if (edges.empty()) return place;
  const auto edge = std::upper_bound(edges.begin() + 1, edges.end() - 1, place) - 1;
  return static_cast<double>(edge - edges.begin()) + (place - edge[0]) / (edge[1] - edge[0]);
}

void require_coordinates(const Placement& grid, const notation::GivenPoint& point) {
  if (point.kind == PointKind::bare && grid.transform) {
    throw InputError(fmt::format(
        "{0} is georeferenced, so {1} could be a cell or coordinates; write cell:{1}, xy:{1} or "
        "lonlat:{1}",
        grid.title, notation::point_text(point)));
  }
  if (point.is_on_map() && !grid.transform) {
    throw InputError(fmt::format(
        "{} has no map coordinates; give points as rows and columns, as in cell:0,0", grid.title));
  }
  if (point.kind == PointKind::lonlat && !grid.from_lonlat) {
    throw InputError(fmt::format(
        "{} names no coordinate system, so longitudes mean nothing on it; give xy: or cell: points",
        grid.title));
  }
}

/// A point on a line between cells belongs to the later one, and one on the outline is inside.
std::optional<terrain::Cell> cell_under(const Placement& grid, Point on_map) {
  constexpr double kRounding = 1e-7;
  const auto index = [](double place, double count) -> std::optional<std::uint64_t> {
    if (!(place >= -kRounding && place <= count + kRounding)) return std::nullopt;
    return static_cast<std::uint64_t>(std::min(place + kRounding, count - 1));
  };
  const Point at = grid.to_grid(on_map);
  const auto row = index(at.y, grid.size().y);
  const auto column = index(at.x, grid.size().x);
  return row && column ? std::optional(terrain::Cell{*row, *column}) : std::nullopt;
}

/// The map coordinates of the grid's centre, then of its corners and the middles of its sides.
std::vector<Point> probes_of(const Placement& grid) {
  std::vector<Point> points;
  for (const double down : {0.5, 0.0, 1.0}) {
    for (const double across : {0.5, 0.0, 1.0}) {
      points.push_back(grid.to_map({across * grid.size().x, down * grid.size().y}));
    }
  }
  return points;
}

/// A global grid often centres a row on each pole, so that half of that row overhangs it.
void to_lonlat_on_globe(const Placement& grid, std::span<Point> points) {
  if (grid.geographic) {
    for (Point& point : points) point.y = std::clamp(point.y, -90.0, 90.0);
  }
  grid.to_lonlat(points);
}

/// The steps along x that may lead to the same place on the globe. A projected grid can run past
/// the edge of its map, and then a point out there comes back from degrees one such step away.
std::vector<double> turns_of_globe(const Placement& grid) {
  if (grid.geographic) return {360, -360};
  const std::vector<Point> own = probes_of(grid);
  std::vector<Point> returned = own;
  grid.to_lonlat(returned);
  grid.from_lonlat(returned);
  for (std::size_t i = 0; i < own.size(); ++i) {
    const double turn = own[i].x - returned[i].x;
    if (std::isfinite(turn) &&
        !raster::is_same_place(grid.to_grid(own[i]), grid.to_grid(returned[i]))) {
      return {turn, -turn};
    }
  }
  return {};
}

bool is_same_lonlat(Point place, const notation::GivenPoint& given) {
  constexpr double kDegrees = 1e-6;
  return std::hypot(std::remainder(place.x - given.first, 360), place.y - given.second) < kDegrees;
}

/// Moves each of `own` that misses the grid once round the globe, if that puts it on the grid.
void wrap_onto_grid(const Placement& grid, std::span<const notation::GivenPoint> given,
                    std::span<Point> own) {
  if (std::ranges::all_of(own, [&](Point at) { return cell_under(grid, at).has_value(); })) return;
  for (const double turn : turns_of_globe(grid)) {
    std::vector<Point> moved(own.begin(), own.end());
    for (Point& point : moved) point.x += turn;
    // In some projections the step varies with latitude, so each point's is checked.
    if (!grid.geographic) grid.to_lonlat(moved);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Point there{own[i].x + turn, own[i].y};
      if (cell_under(grid, own[i]) || !cell_under(grid, there)) continue;
      if (grid.geographic || is_same_lonlat(moved[i], given[i])) own[i] = there;
    }
  }
}

std::string extent_text(const Placement& grid, const notation::GivenPoint& point) {
  if (!point.is_on_map()) {
    return fmt::format("rows 0 to {} and columns 0 to {}", grid.shape.rows - 1,
                       grid.shape.columns - 1);
  }
  std::vector<Point> places = probes_of(grid);
  const bool rotated = grid.transform->terms[1] * grid.transform->terms[2] != 0 ||
                       grid.transform->terms[4] * grid.transform->terms[5] != 0;
  const bool degrees = point.kind == PointKind::lonlat;
  if (degrees) to_lonlat_on_globe(grid, places);
  std::erase_if(places, [](Point place) { return !std::isfinite(place.x + place.y); });
  if (places.empty()) return "off the globe";
  if (degrees && !grid.geographic) {
    // Longitudes count on from the centre's, so that a grid across 180 degrees stays in one piece.
    const double middle = places.front().x;
    for (Point& place : places) place.x = middle + std::remainder(place.x - middle, 360);
  }
  const auto [west, east] = std::ranges::minmax(places, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(places, {}, &Point::y);
  return fmt::format("{}{} {:.10g} to {:.10g} and {} {:.10g} to {:.10g}",
                     rotated ? "a rotated rectangle within " : "", degrees ? "longitudes" : "x",
                     west.x, east.x, degrees ? "latitudes" : "y", south.y, north.y);
}

std::string shape_and_extent(const Placement& grid) {
  std::string text =
      fmt::format("{} has {} rows and {} columns", grid.title, grid.shape.rows, grid.shape.columns);
  if (!grid.transform) return text;
  const Point first = grid.to_map({0, 0});
  const Point last = grid.to_map(grid.size());
  return fmt::format("{}, with an extent from ({:.10g}, {:.10g}) to ({:.10g}, {:.10g})", text,
                     first.x, first.y, last.x, last.y);
}

/// Each axis may be uneven, so every edge along the top and down the left side is compared.
bool cells_coincide(const Placement& first, const Placement& second) {
  const auto coincides = [&](std::uint64_t column, std::uint64_t row) {
    const Point here{static_cast<double>(column), static_cast<double>(row)};
    return raster::is_same_place(here, second.to_grid(first.to_map(here)));
  };
  for (std::uint64_t i = 0; i <= std::max(first.shape.rows, first.shape.columns); ++i) {
    if (i <= first.shape.columns && !coincides(i, 0)) return false;
    if (i <= first.shape.rows && !coincides(0, i)) return false;
  }
  return true;
}

}  // namespace

void Placement::set_centres(std::span<const double> rows, std::span<const double> columns,
                            bool transposed) {
  const double down = find_edges(rows, row_edges);
  const double across = find_edges(columns, column_edges);
  transform = transposed ? raster::Affine{{0, 0, down, 0, across, 0}}
                         : raster::Affine{{0, across, 0, 0, 0, down}};
}

Point Placement::to_map(Point on_grid) const {
  return transform->to_map({place_at(column_edges, on_grid.x), place_at(row_edges, on_grid.y)});
}

Point Placement::to_grid(Point on_map) const {
  const Point along_axes = transform->to_grid(on_map);
  return {index_at(column_edges, along_axes.x), index_at(row_edges, along_axes.y)};
}

std::vector<terrain::Cell> locate(const Placement& grid,
                                  std::span<const notation::GivenPoint> points) {
  if (points.empty()) return {};
  require_coordinates(grid, points.front());
  std::vector<Point> given;
  given.reserve(points.size());
  for (const notation::GivenPoint& point : points) given.push_back({point.first, point.second});
  if (points.front().kind == PointKind::lonlat) {
    grid.from_lonlat(given);
    wrap_onto_grid(grid, points, given);
  }

  std::vector<terrain::Cell> cells;
  cells.reserve(points.size());
  for (const auto [first, second] : given) {
    const notation::GivenPoint& point = points[cells.size()];
    std::optional<terrain::Cell> cell;
    if (point.is_on_map()) {
      cell = cell_under(grid, {first, second});
    } else if (first < grid.size().y && second < grid.size().x) {
      cell = {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(second)};
    }
    if (!cell) {
      throw PointError(cells.size(), fmt::format("{} is outside {}, whose extent is {}",
                                                 notation::point_text(point), grid.title,
                                                 extent_text(grid, point)));
    }
    cells.push_back(*cell);
  }
  return cells;
}

std::vector<Point> positions_of(const Placement& grid, std::span<const terrain::Cell> cells) {
  std::vector<Point> positions;
  positions.reserve(cells.size());
  for (const terrain::Cell cell : cells) {
    const Point corner{static_cast<double>(cell.column), static_cast<double>(cell.row)};
    positions.push_back(grid.transform ? grid.to_map({corner.x + 0.5, corner.y + 0.5}) : corner);
  }
  if (!grid.to_lonlat) return positions;
  to_lonlat_on_globe(grid, positions);
  for (Point& position : positions) position.x = std::remainder(position.x, 360);
  return positions;
}

void require_same_grid(const Placement& layer, const Placement& grid, std::string_view role) {
  const bool both_placed = layer.transform && grid.transform;
  if (layer.shape == grid.shape && (!both_placed || cells_coincide(layer, grid))) return;
  throw InputError(fmt::format("the {} is on another grid: {}, but {}; resample it first", role,
                               shape_and_extent(layer), shape_and_extent(grid)));
}

}  // namespace quintet::study
