#include "terrain/study/earthworks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::study {
namespace {

std::vector<terrain::GridPoint> grid_points_of(const Line& line) {
  std::vector<terrain::GridPoint> points;
  points.reserve(line.size());
  for (const auto [x, y] : line) points.push_back({x, y});
  return points;
}

std::size_t height_field(const Table& shapes, std::string_view name, std::string_view title) {
  if (const auto column = shapes.find(name)) return *column;
  std::string names;
  for (const Column& column : shapes.columns) {
    names += (names.empty() ? "its fields are " : ", ") + notation::quote(column.name);
  }
  throw InputError(fmt::format("the height {} is neither a number nor a field of {}; {}",
                               notation::quote(name), title,
                               names.empty() ? "it has no fields" : names));
}

/// A double counts as the decimal that it was written as, just as a height on the command line
/// does.
std::optional<long double> number_in(const Value& value) {
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) return *whole;
  if (const auto* const text = std::get_if<std::string>(&value))
    return notation::parse_level(*text);
  const auto* const real = std::get_if<double>(&value);
  if (real == nullptr || !std::isfinite(*real)) return std::nullopt;
  return notation::parse_level(notation::level_text(*real));
}

bool raises_ground(const terrain::GridReader& ground, const std::vector<terrain::Window>& wall,
                   long double height) {
  terrain::WindowBuffer buffer(ground);
  const auto is_lower = [&](auto cell) {
    return ground.encoding.reversed ? cell > height : cell < height;
  };
  for (const terrain::Window& stretch : wall) {
    const terrain::GridView cells = buffer.read(stretch);
    for (std::uint64_t column = 0; column < stretch.shape.columns; ++column) {
      const auto cell = cells.at({0, column});
      if (cell &&
          std::visit([&](auto own) { return is_lower(static_cast<long double>(own)); }, *cell))
        return true;
    }
  }
  return false;
}

/// The stretches of rows under a wall.
std::vector<terrain::Window> wall_under(const Geometry& shape, const Worksite& site) {
  terrain::Earthworks lines(site.ground.shape, site.ground.encoding);
  for (const Line& line : shape.lines) lines.add_wall(grid_points_of(line), 0);
  std::vector<terrain::Window> stretches = lines.walls();
  const Footprint areas =
      footprint_of({.points = shape.points, .polygons = shape.polygons}, Cover::touched,
                   site.ground.shape, site.rasterize, site.control)
          .sealed();
  for (const Run run : areas.runs()) {
    stretches.push_back({{run.row, run.begin}, {1, run.end - run.begin}});
  }
  return stretches;
}

}  // namespace

GivenWall read_wall(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0 || colon + 1 == text.size()) {
    throw InputError(fmt::format(
        "{} is not FILE:HEIGHT; give the height of the top, or the field that holds it, as in "
        "dike.gpkg:2.5 or dike.gpkg:crest",
        notation::quote(text)));
  }
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

void add_walls(terrain::Earthworks& works, const Worksite& site, const Table& shapes,
               std::string_view height, std::string_view title) {
  const std::optional<long double> common = notation::parse_level(height);
  const std::size_t field = common ? 0 : height_field(shapes, height, title);
  bool raises = false;
  for (std::size_t i = 0; i < shapes.rows.size(); ++i) {
    site.control.throw_if_cancelled();
    const std::vector<terrain::Window> wall = wall_under(shapes.rows[i].geometry, site);
    if (wall.empty()) continue;
    const auto top = common ? common : number_in(shapes.rows[i].values[field]);
    if (!top) {
      throw InputError(fmt::format("shape {} of {}, counted from 0, has no number in its field {}",
                                   i, title, notation::quote(height)));
    }
    const long double stored = notation::stored_level(*top, site.ground.encoding.type, site.units);
    for (const terrain::Window& stretch : wall) works.add_wall(stretch, {}, stored);
    raises = raises || raises_ground(site.ground, wall, stored);
  }
  if (raises) return;
  site.control.warn(
      fmt::format("the wall {} raises no cell; its height is that of its top, on the grid's own "
                  "scale, and not a height above the ground",
                  title));
}

void add_cuts(terrain::Earthworks& works, const Worksite& site, const Table& shapes,
              std::string_view title) {
  terrain::WindowBuffer buffer(site.ground);
  const auto ground = [&](terrain::Cell cell) { return buffer.read({cell, {1, 1}}).at({}); };
  bool meets_ground = false;
  for (std::size_t i = 0; i < shapes.rows.size(); ++i) {
    site.control.throw_if_cancelled();
    const Geometry& shape = shapes.rows[i].geometry;
    if (!shape.points.empty() || !shape.polygons.empty()) {
      throw InputError(fmt::format(
          "shape {} of {}, counted from 0, is a {}; a cut is a line from one end to the other", i,
          title, shape.points.empty() ? "polygon" : "point"));
    }
    for (const Line& line : shape.lines)
      meets_ground |= works.add_cut(grid_points_of(line), ground);
  }
  if (!meets_ground) site.control.warn(fmt::format("the cut {} meets no cell with data", title));
}

}  // namespace quintet::study
