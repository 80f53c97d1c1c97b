#pragma once

// Lengths, areas and volumes on the ground.

#include <array>
#include <optional>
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
  bool in_metres = false;
  double height_unit = 1;  ///< The metres in one unit of height.

  [[nodiscard]] bool is_uniform() const { return areas.size() == 1; }
  [[nodiscard]] double area_in_row(std::size_t row) const { return areas[is_uniform() ? 0 : row]; }

  [[nodiscard]] std::string_view length_unit() const { return in_metres ? "m" : "grid units"; }
  [[nodiscard]] std::string_view area_unit() const { return in_metres ? "m2" : "grid units"; }
  [[nodiscard]] std::string_view volume_unit() const { return in_metres ? "m3" : "grid units"; }
};

/// The units of height that a user may choose.
inline constexpr std::array<std::string_view, 3> kHeightUnitNames = {"m", "ft", "us-ft"};

/// The metres in a unit of height, by one of those names or by any that rasters commonly declare.
std::optional<double> metres_in_height_unit(std::string_view name);

/// The metres in the unit that the user chose, or else in the one that the grid declares, or else
/// 1. Either name may be empty. It warns of a declared unit that it does not know, and `option` is
/// the front end's name for the choice.
double height_unit_of(std::string_view chosen, std::string_view declared, std::string_view title,
                      std::string_view option, const Control& control);

/// Measures on the ellipsoid for longitude and latitude, and else in the projection's plane. It
/// warns if areas in that plane are over 2% off those on the ground.
/// Throws: InputError if the rows of a grid in degrees do not run along parallels.
GroundSizes measure_ground(const Placement& grid, const raster::MapUnits& units,
                           const Control& control);

/// The metres in a radian of longitude, and in one of latitude, at a latitude in radians.
Point metres_per_radian(const raster::MapUnits& units, double latitude);

/// A length, an area or a volume as the user gave it: in m, m² or m³, or else in cells.
struct Extent {
  double amount = 0;
  bool in_cells = false;
};

/// Reads a number that is not negative, with an optional `km2`, `ha`, `m2` or `cells`.
/// Throws: InputError.
Extent read_area(std::string_view text);

/// Reads a number that is not negative, with an optional `km`, `m`, `cm`, `mm`, `ft`, `in` or
/// `cells`.
/// Throws: InputError.
Extent read_length(std::string_view text);

/// Reads a number that is not negative, with an optional `km3`, `hm3` or `m3`.
/// Throws: InputError.
Extent read_volume(std::string_view text);

}  // namespace quintet::study
