#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quintet/error.hpp"
#include "quintet/terrain/grid.hpp"
#include "terrain/study/affine.hpp"
#include "terrain/study/points.hpp"

namespace quintet::study {

using raster::Point;

/// Where a grid lies on the map, as far as that is known.
struct Placement {
  terrain::Shape shape;
  std::string title = "the grid";  ///< What messages call the grid.
  std::optional<raster::Affine> transform{};

  /// An array's cells may be unevenly spaced. Then `transform` only orients the axes, and these
  /// hold the rising places of the cells' edges along them: one more than there are cells.
  std::vector<double> row_edges{};
  std::vector<double> column_edges{};

  /// These turn longitudes and latitudes into the grid's own coordinates, and back. They are
  /// empty if the grid names no coordinate system.
  std::function<void(std::span<Point>)> from_lonlat{};
  std::function<void(std::span<Point>)> to_lonlat{};
  bool geographic = false;  ///< Whether its own coordinates are degrees.

  /// Places the grid by the coordinates of its cells' centres. The rows run along y, unless
  /// `transposed`. An axis with no centres counts its cells.
  /// Throws: InputError if the centres neither rise nor fall throughout.
  void set_centres(std::span<const double> rows, std::span<const double> columns, bool transposed);

  /// These are like those of `Affine`, and need a `transform`.
  [[nodiscard]] Point to_map(Point on_grid) const;
  [[nodiscard]] Point to_grid(Point on_map) const;
  [[nodiscard]] Point size() const {
    return {static_cast<double>(shape.columns), static_cast<double>(shape.rows)};
  }
};

/// One of the points given to `locate` is not on the grid.
class PointError : public InputError {
 public:
  PointError(std::size_t index, const std::string& message) : InputError(message), index_(index) {}
  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  std::size_t index_;
};

/// The cell under each point. All points must be of one kind.
/// Throws: PointError, with the grid's extent. InputError if the grid has no such coordinates.
std::vector<terrain::Cell> locate(const Placement& grid,
                                  std::span<const notation::GivenPoint> points);

/// The centres of cells: in longitude (from -180 to 180) and latitude where the grid has a
/// coordinate system, else in its own coordinates, else as column and row.
std::vector<Point> positions_of(const Placement& grid, std::span<const terrain::Cell> cells);

/// Throws: InputError if the two differ in shape, or are both placed and have cells in different
///         places. The message calls the layer by its `role`.
void require_same_grid(const Placement& layer, const Placement& grid,
                       std::string_view role = "mask");

}  // namespace quintet::study
