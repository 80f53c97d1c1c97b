#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"
#include "terrain/study/points.hpp"

namespace quintet::cli {

/// The sources of a flood, placed on a grid.
class FloodSources {
 public:
  /// Throws: InputError if a point is off the grid or has no data, or a mask is on another grid.
  FloodSources(const Grid& grid, std::span<const notation::GivenSource> given,
               const MemoryBound& memory, const Control& control);

  /// The sources other than masks.
  [[nodiscard]] const terrain::Sources& plain() const { return plain_; }
  [[nodiscard]] const std::vector<Grid>& masks() const { return masks_; }

  /// Sets a byte for each cell of `window` where any mask has data and is not 0.
  void read_masks(const terrain::Window& window, std::uint8_t* sources) const;

  /// A list of `[row, column]`, "edge", "nodata", and for each mask what `Grid::record` gives.
  [[nodiscard]] Json record() const;

 private:
  terrain::Sources plain_;
  std::vector<Grid> masks_;
};

}  // namespace quintet::cli
