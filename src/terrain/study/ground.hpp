#pragma once

// Lengths and areas on the ground.

#include <string_view>
#include <vector>

#include "quintet/terrain/drain.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::study {

/// The size and the area of a grid's cells, for each row or once for all rows. They are in metres,
/// or in the grid's own units if it names no coordinate system.
struct GroundSizes {
  std::vector<terrain::CellSize> sizes{{}};
  std::vector<double> areas{1};

  [[nodiscard]] bool is_uniform() const { return areas.size() == 1; }
  [[nodiscard]] double area_in_row(std::size_t row) const { return areas[is_uniform() ? 0 : row]; }
};

/// Measures on the ellipsoid for longitude and latitude, and else in the projection's plane. It
/// warns if areas in that plane are over 2% off those on the ground.
/// Throws: InputError if the rows of a grid in degrees do not run along parallels.
GroundSizes measure_ground(const Placement& grid, const raster::MapUnits& units,
                           const Control& control);

/// A length or an area as the user gave it: in metres or square metres, or else in cells.
struct Extent {
  double amount = 0;
  bool in_cells = false;
};

/// Reads a number that is not negative, with an optional `km2`, `ha`, `m2` or `cells`.
/// Throws: InputError.
Extent read_area(std::string_view text);

/// Reads a number that is not negative, with an optional `km`, `m`, `mm` or `cells`.
/// Throws: InputError.
Extent read_length(std::string_view text);

}  // namespace quintet::study
