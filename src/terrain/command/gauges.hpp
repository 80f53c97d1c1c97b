#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "terrain/command/grid.hpp"
#include "terrain/engine/drainage/parts.hpp"

namespace quintet::cli {

struct PlacedGauges {
  std::vector<terrain::Cell> cells;          ///< In the order given, and before snapping.
  std::vector<std::filesystem::path> files;  ///< Those that they were read from.
};

/// Each of `given` is a point, a table of points, or a vector file of points.
/// Throws: InputError, which names the gauge, if one is off the grid or on no data. IoError.
PlacedGauges place_gauges(const Grid& grid, std::span<const std::string> given,
                          const Control& control);

/// Reads windows of a grid, which must outlive the result, as must `control`.
terrain::ViewWindow windows_of(const Grid& grid, const Control& control);

}  // namespace quintet::cli
