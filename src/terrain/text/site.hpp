#pragma once

#include <string>
#include <vector>

#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::notation {

/// What a scene must know of its grid besides the cells: where it lies, and what it measures.
struct Site {
  study::Placement placement;
  terrain::CellType type = terrain::CellType::float64;
  Units units{};
  raster::MapUnits map_units{};
  bool in_metres = false;        ///< Else lengths and areas are in the grid's own units.
  std::vector<double> areas{1};  ///< Of a cell in each row, or one for all rows.
  std::string height_unit{};     ///< Such as "m", or empty for bare numbers.
  double metres_per_height = 1;
  bool is_for_page = false;  ///< A page takes a smaller sample, and sums the water at every level.

  /// Sets the areas and the units.
  void measure(const study::GroundSizes& ground);

  [[nodiscard]] terrain::Shape shape() const { return placement.shape; }
  [[nodiscard]] double area_in_row(std::uint64_t row) const {
    return areas[areas.size() == 1 ? 0 : row];
  }

  /// Each is rounded for people, with its unit: "2.5 m", "31.4 ha", "1.2 million m³".
  [[nodiscard]] std::string height_text(double height) const;
  [[nodiscard]] std::string area_text(double area) const;
  [[nodiscard]] std::string volume_text(double volume) const;

  /// The map coordinates of a cell's centre, in the forms that --from takes, or "" without any.
  [[nodiscard]] std::string place_text(terrain::Cell cell) const;
};

/// `value` to at most so many significant digits, with commas and, unless it is extreme, no
/// exponent.
std::string rounded_text(double value, int digits);

}  // namespace quintet::notation
