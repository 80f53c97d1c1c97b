#include "terrain/study/overlay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace quintet::study {
namespace {

/// Clips the segment to the grid along each axis in turn (Liang and Barsky, 1984).
bool segment_meets(Point from, Point to, Point size) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double start = from.*axis;
    const double step = to.*axis - start;
    if (step == 0) {
      if (start < 0 || start > size.*axis) return false;
      continue;
    }
    const double at_first_side = -start / step;
    const double at_last_side = (size.*axis - start) / step;
    enters = std::max(enters, std::min(at_first_side, at_last_side));
    leaves = std::min(leaves, std::max(at_first_side, at_last_side));
  }
  return enters <= leaves;
}

bool part_meets(Point point, Point size) { return segment_meets(point, point, size); }

bool part_meets(const Line& line, Point size) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (segment_meets(line[i > 0 ? i - 1 : 0], line[i], size)) return true;
  }
  return false;
}

/// Where no ring crosses the grid, the polygon holds either all of it or none.
bool part_meets(const Polygon& polygon, Point size) {
  bool holds_corner = false;
  for (const Line& ring : polygon) {
    if (part_meets(ring, size)) return true;
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Point a = ring[i - 1];
      const Point b = ring[i];
      holds_corner ^= (a.y > 0) != (b.y > 0) && std::lerp(a.x, b.x, a.y / (a.y - b.y)) > 0;
    }
  }
  return holds_corner;
}

/// Moves a point, a line or a polygon onto the grid. False if it has no finite place there.
bool move_part(Point& point, double turn, const Placement& grid) {
  if (grid.transform) point = grid.to_grid({point.x + turn, point.y});
  return std::isfinite(point.x + point.y);
}

template <class Piece>
bool move_part(std::vector<Piece>& pieces, double turn, const Placement& grid) {
  for (Piece& piece : pieces) {
    if (!move_part(piece, turn, grid)) return false;
  }
  return !pieces.empty();
}

template <class Part>
std::vector<Part> parts_onto_grid(std::vector<Part> on_map, const Placement& grid) {
  std::vector<Part> parts;
  for (Part& part : on_map) {
    const std::size_t before = parts.size();
    // A part across the seam of a global grid lies on both of its sides.
    for (const double turn : {360, -360}) {
      if (!grid.geographic) break;
      Part turned = part;
      if (move_part(turned, turn, grid) && part_meets(turned, grid.size())) {
        parts.push_back(std::move(turned));
      }
    }
    if (move_part(part, 0, grid) && (parts.size() == before || part_meets(part, grid.size()))) {
      parts.insert(parts.begin() + before, std::move(part));
    }
  }
  return parts;
}

bool runs_anticlockwise(const Line& ring) {
  double twice_area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice_area += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
                  (ring[i].x - ring[0].x) * (ring[i - 1].y - ring[0].y);
  }
  return twice_area > 0;
}

std::string span_text(const Line& points, const Placement& grid) {
  Line places = points;
  if (grid.transform) {
    for (Point& place : places) place = grid.to_map(place);
  }
  const auto [west, east] = std::ranges::minmax(places, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(places, {}, &Point::y);
  return fmt::format("x {:.8g} to {:.8g} and y {:.8g} to {:.8g}", west.x, east.x, south.y, north.y);
}

}  // namespace

bool meets_grid(const Geometry& geometry, terrain::Shape shape) {
  const Point size{static_cast<double>(shape.columns), static_cast<double>(shape.rows)};
  const auto meets = [size](const auto& part) { return part_meets(part, size); };
  return std::ranges::any_of(geometry.points, meets) ||
         std::ranges::any_of(geometry.lines, meets) ||
         std::ranges::any_of(geometry.polygons, meets);
}

Geometry onto_grid(Geometry on_map, const Placement& grid) {
  return {parts_onto_grid(std::move(on_map.points), grid),
          parts_onto_grid(std::move(on_map.lines), grid),
          parts_onto_grid(std::move(on_map.polygons), grid)};
}

Geometry onto_map(Geometry on_grid, const Placement& grid) {
  if (grid.transform) {
    on_grid.for_each_path([&grid](Line& path) {
      for (Point& point : path) point = grid.to_map(point);
    });
  }
  for (Polygon& polygon : on_grid.polygons) {
    for (Line& ring : polygon) {
      if (runs_anticlockwise(ring) != (&ring == polygon.data())) std::ranges::reverse(ring);
    }
  }
  return on_grid;
}

void require_overlap(const Table& shapes, std::string_view title, const Placement& grid,
                     const Control& control) {
  if (shapes.rows.empty()) throw InputError(fmt::format("{} holds no shapes", title));
  const std::size_t misses = std::ranges::count_if(
      shapes.rows, [&grid](const Feature& row) { return !meets_grid(row.geometry, grid.shape); });
  if (misses == 0) return;
  if (misses < shapes.rows.size()) {
    control.warn(fmt::format("{} of the {} shapes in {} {} {}", misses, shapes.rows.size(), title,
                             misses == 1 ? "misses" : "miss", grid.title));
    return;
  }
  Line points;
  for (Feature row : shapes.rows) {
    row.geometry.for_each_path(
        [&points](const Line& path) { points.insert(points.end(), path.begin(), path.end()); });
  }
  const Point size = grid.size();
  throw InputError(fmt::format(
      "the shapes in {} miss {}, whose extent is {}; they lie {}. Check their coordinate system",
      title, grid.title, span_text({{0, 0}, {size.x, 0}, {0, size.y}, size}, grid),
      points.empty() ? "outside its part of the globe" : "at " + span_text(points, grid)));
}

}  // namespace quintet::study
