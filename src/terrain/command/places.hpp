#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "terrain/command/grid.hpp"
#include "terrain/study/points.hpp"

// Between the points that people give and the cells of a grid.

namespace quintet::cli {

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
std::vector<terrain::Cell> locate(const Grid& grid, std::span<const notation::GivenPoint> points);

/// The cell under the point that `option` gave.
/// Throws: InputError if it is off the grid or has no data.
terrain::Cell locate_with_data(const Grid& grid, const notation::GivenPoint& point,
                               std::string_view option, const Control& control);

/// The centres of cells: in longitude (from -180 to 180) and latitude where the grid has a
/// coordinate system, else in its own coordinates, else as column and row.
std::vector<raster::Point> positions_of(const Grid& grid, std::span<const terrain::Cell> cells);

}  // namespace quintet::cli
