#include "terrain/study/cf_axes.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::terrain {
namespace {

using AxisDirection = CfAxis::Direction;
using AxisWords = std::initializer_list<std::string_view>;

AxisDirection direction_by(std::string_view word, AxisWords of_x, AxisWords of_y) {
  const auto is_it = [word](auto known) { return notation::equal_ignoring_case(word, known); };
  if (std::ranges::any_of(of_x, is_it)) return AxisDirection::x;
  return std::ranges::any_of(of_y, is_it) ? AxisDirection::y : AxisDirection::unknown;
}

/// CF has six spellings of each: degrees_east, degree_east, degrees_E, degree_E, degreesE, degreeE.
AxisDirection direction_of_degrees(std::string_view units) {
  if (!notation::take_prefix(units, "degree")) return AxisDirection::unknown;
  notation::take_prefix(units, "s");
  return direction_by(units, {"_east", "_e", "e"}, {"_north", "_n", "n"});
}

}  // namespace

CfAxis::Direction CfAxis::direction() const {
  for (const Direction said :
       {direction_of_degrees(units), direction_by(axis, {"x"}, {"y"}),
        direction_by(standard_name, {"longitude", "grid_longitude", "projection_x_coordinate"},
                     {"latitude", "grid_latitude", "projection_y_coordinate"})}) {
    if (said != Direction::unknown) return said;
  }
  return direction_by(name, {"x", "lon", "longitude", "easting"},
                      {"y", "lat", "latitude", "northing"});
}

bool CfAxis::is_geographic() const {
  if (standard_name.starts_with("grid_")) return false;
  return direction_of_degrees(units) != Direction::unknown ||
         direction_by(standard_name, {"longitude"}, {"latitude"}) != Direction::unknown;
}

bool is_transposed(const CfAxis& rows, const CfAxis& columns) {
  const AxisDirection down = rows.direction();
  const AxisDirection across = columns.direction();
  return down != across && down != AxisDirection::y && across != AxisDirection::x;
}

}  // namespace quintet::terrain
