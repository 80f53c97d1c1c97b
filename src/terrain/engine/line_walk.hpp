#pragma once

#include <span>
#include <vector>

#include "quintet/terrain/earthworks.hpp"

namespace quintet::terrain {

struct LineCell {
  Cell cell;
  double distance = 0;  ///< Along the line, to the place that is nearest the cell's centre.
};

/// The cells of a grid that a line runs through, in order. Each shares a side with the one before,
/// unless the line left the grid between them.
/// Throws: InputError if a coordinate is not finite.
std::vector<LineCell> walk_line(std::span<const GridPoint> line, Shape shape);

}  // namespace quintet::terrain
