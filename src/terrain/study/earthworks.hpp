#pragma once

// Walls and cuts, from the shapes of a vector file.

#include <string>
#include <string_view>

#include "quintet/terrain/earthworks.hpp"
#include "quintet/terrain/stream.hpp"
#include "terrain/study/footprint.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

struct GivenWall {
  std::string file;
  std::string height;  ///< A number in real units, or the name of a field.
};

/// Reads `FILE:HEIGHT`. Throws: InputError.
GivenWall read_wall(std::string_view text);

/// The grid that walls and cuts are made on.
struct Worksite {
  terrain::GridReader ground;  ///< As it is without them. Only cells under the shapes are read.
  notation::Units units;
  Rasterizer rasterize;
  Control control;
};

/// Adds a wall on every cell that a shape touches. `height` is as in `GivenWall`, and `title` names
/// the shapes in messages. It warns if they raise no cell.
/// Throws: InputError if there is no such field, or a shape has no number in it.
void add_walls(terrain::Earthworks& works, const Worksite& site, const Table& shapes,
               std::string_view height, std::string_view title);

/// Adds a cut along each line. Add all walls first.
/// Throws: InputError if a shape is no line.
void add_cuts(terrain::Earthworks& works, const Worksite& site, const Table& shapes,
              std::string_view title);

}  // namespace quintet::study
