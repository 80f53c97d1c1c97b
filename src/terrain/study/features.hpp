#pragma once

// Shapes on a grid, and tables whose rows may have a shape.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "quintet/control.hpp"
#include "quintet/terrain/grid.hpp"
#include "terrain/study/affine.hpp"

namespace quintet::study {

using raster::Point;
using Line = std::vector<Point>;
using Polygon = std::vector<Line>;  ///< The outer ring, then the holes. Each ends where it begins.

/// One feature's shape, in grid coordinates: cell [r, c] covers x from c to c + 1 and y from r to
/// r + 1. It may reach beyond the grid.
struct Geometry {
  std::vector<Point> points{};
  std::vector<Line> lines{};
  std::vector<Polygon> polygons{};

  [[nodiscard]] bool empty() const { return points.empty() && lines.empty() && polygons.empty(); }

  /// Calls `visit` with the points, with each line and with each ring.
  template <class Visit>
  void for_each_path(const Visit& visit) {
    visit(points);
    for (Line& line : lines) visit(line);
    for (Polygon& polygon : polygons) {
      for (Line& ring : polygon) visit(ring);
    }
  }
};

inline Point centre_of(terrain::Cell cell) {
  return {static_cast<double>(cell.column) + 0.5, static_cast<double>(cell.row) + 0.5};
}

/// One entry of a table. The first alternative is an empty one.
using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

struct Column {
  enum class Type { integer, real, text };
  std::string name;
  Type type = Type::real;
};

struct Feature {
  std::vector<Value> values{};  ///< One for each column.
  Geometry geometry{};
};

struct Table {
  std::vector<Column> columns{};
  std::vector<Feature> rows{};

  /// The column of that name, in any case of letters.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
};

/// Each gives one line of CSV, with its end. Text that a spreadsheet would run as a formula gets
/// an apostrophe in front.
std::string csv_header(std::span<const Column> columns);
std::string csv_row(std::span<const Value> values);

}  // namespace quintet::study
