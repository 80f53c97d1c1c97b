#include "terrain/command/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace quintet::cli {
namespace {

using notation::PointKind;

bool has_lonlat(const Grid& grid) { return grid.layout().transform && grid.raster()->has_crs(); }

void require_coordinates(const Grid& grid, const notation::GivenPoint& point) {
  const bool placed = grid.layout().transform.has_value();
  if (point.kind == PointKind::bare && placed) {
    throw InputError(fmt::format(
        "{0} is georeferenced, so {1} could be a cell or coordinates; write cell:{1}, xy:{1} or "
        "lonlat:{1}",
        grid.title(), notation::point_text(point)));
  }
  if ((point.kind == PointKind::xy || point.kind == PointKind::lonlat) && !placed) {
    throw InputError(
        fmt::format("{} has no map coordinates; give points as rows and columns, as in cell:0,0",
                    grid.title()));
  }
  if (point.kind == PointKind::lonlat && !has_lonlat(grid)) {
    throw InputError(fmt::format(
        "{} names no coordinate system, so longitudes mean nothing on it; give xy: or cell: points",
        grid.title()));
  }
}

/// A point on a line between cells belongs to the later one, and one on the outline is inside.
std::optional<terrain::Cell> cell_under(const raster::Layout& layout, raster::Point on_map) {
  constexpr double kRounding = 1e-7;
  const raster::Point at = layout.transform->to_grid(on_map);
  const raster::Point size = layout.size();
  const auto index = [](double place, double count) -> std::optional<std::uint64_t> {
    if (!(place >= -kRounding && place <= count + kRounding)) return std::nullopt;
    return static_cast<std::uint64_t>(std::min(place + kRounding, count - 1));
  };
  const auto row = index(at.y, size.y);
  const auto column = index(at.x, size.x);
  return row && column ? std::optional(terrain::Cell{*row, *column}) : std::nullopt;
}

std::string extent_text(const Grid& grid, PointKind kind) {
  const raster::Layout& layout = grid.layout();
  if (kind == PointKind::bare || kind == PointKind::cell) {
    return fmt::format("rows 0 to {} and columns 0 to {}", layout.shape.rows - 1,
                       layout.shape.columns - 1);
  }
  const raster::Point size = layout.size();
  std::vector<raster::Point> corners = {{0, 0}, {size.x, 0}, {0, size.y}, size};
  for (raster::Point& corner : corners) corner = layout.transform->to_map(corner);
  const bool degrees = kind == PointKind::lonlat;
  if (degrees) grid.raster()->to_lonlat(corners);
  const auto [west, east] = std::ranges::minmax(corners, {}, &raster::Point::x);
  const auto [south, north] = std::ranges::minmax(corners, {}, &raster::Point::y);
  const bool rotated = layout.transform->terms[2] != 0 || layout.transform->terms[4] != 0;
  return fmt::format("{}{} {:.10g} to {:.10g} and {} {:.10g} to {:.10g}",
                     rotated ? "a rotated rectangle within " : "", degrees ? "longitudes" : "x",
                     west.x, east.x, degrees ? "latitudes" : "y", south.y, north.y);
}

}  // namespace

std::vector<terrain::Cell> locate(const Grid& grid, std::span<const notation::GivenPoint> points) {
  if (points.empty()) return {};
  require_coordinates(grid, points.front());
  const PointKind kind = points.front().kind;
  std::vector<raster::Point> given;
  given.reserve(points.size());
  for (const notation::GivenPoint& point : points) given.push_back({point.first, point.second});
  if (kind == PointKind::lonlat) grid.raster()->from_lonlat(given);
  const bool periodic = kind == PointKind::lonlat && grid.raster()->is_geographic();

  const raster::Layout& layout = grid.layout();
  std::vector<terrain::Cell> cells;
  cells.reserve(points.size());
  for (const auto [first, second] : given) {
    std::optional<terrain::Cell> cell;
    if (kind == PointKind::xy || kind == PointKind::lonlat) {
      cell = cell_under(layout, {first, second});
      if (!cell && periodic) cell = cell_under(layout, {first + 360, second});
      if (!cell && periodic) cell = cell_under(layout, {first - 360, second});
    } else if (first < layout.size().y && second < layout.size().x) {
      cell = {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(second)};
    }
    if (!cell) {
      throw PointError(cells.size(), fmt::format("{} is outside {}, whose extent is {}",
                                                 notation::point_text(points[cells.size()]),
                                                 grid.title(), extent_text(grid, kind)));
    }
    cells.push_back(*cell);
  }
  return cells;
}

terrain::Cell locate_with_data(const Grid& grid, const notation::GivenPoint& point,
                               std::string_view option, const Control& control) {
  terrain::Cell cell;
  try {
    cell = locate(grid, {&point, 1}).front();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", option, error.what()));
  }
  if (grid.read({cell, {1, 1}}).view().at({0, 0})) return cell;
  grid.require_some_data(control);
  throw InputError(fmt::format("cell [{}, {}] of {} has no data; choose another point with {}",
                               cell.row, cell.column, grid.title(), option));
}

std::vector<raster::Point> positions_of(const Grid& grid, std::span<const terrain::Cell> cells) {
  const std::optional<raster::Affine>& transform = grid.layout().transform;
  std::vector<raster::Point> positions;
  positions.reserve(cells.size());
  for (const terrain::Cell cell : cells) {
    const raster::Point corner{static_cast<double>(cell.column), static_cast<double>(cell.row)};
    positions.push_back(transform ? transform->to_map({corner.x + 0.5, corner.y + 0.5}) : corner);
  }
  if (!has_lonlat(grid)) return positions;
  grid.raster()->to_lonlat(positions);
  for (raster::Point& position : positions) position.x = std::remainder(position.x, 360);
  return positions;
}

}  // namespace quintet::cli
