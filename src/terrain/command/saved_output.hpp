#pragma once

#include <string>
#include <vector>

#include "terrain/command/saved_grid.hpp"

namespace quintet::cli {

/// A raster that a saved result says it wrote.
struct SavedOutput {
  std::vector<long double> cells;  ///< As in `SavedGrid::plain`, and in the input's order of rows.
  notation::Units units;
  bool turned_over = false;  ///< Whether the file has the rows in the other order.
  check::Verdict placing{};  ///< What was checked of its georeferencing.
};

/// Where the file is that `result` calls `name`: in the folder of that run, or else in this one.
std::string saved_output_path(const Claim& result, const std::string& name);

/// Throws: check::Fault unless it has the shape and georeferencing of `grid`. IoError if it is
/// gone.
SavedOutput read_saved_output(const Claim& result, const std::string& name, const Grid& grid,
                              const Control& control);

}  // namespace quintet::cli
