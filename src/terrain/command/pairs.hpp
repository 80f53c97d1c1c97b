#pragma once

#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "quintet/terrain.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"
#include "terrain/text/pairs.hpp"

namespace quintet::cli {

/// The cells that the rows of a pairs file name. `given` must have been read from `text`.
/// Throws: InputError, with the line of a point that is off the grid.
std::vector<terrain::Pair> locate_pairs(const Grid& grid, const notation::Text& text,
                                        const std::vector<notation::GivenPair>& given);

/// `swim --pairs`: a level for each row of the file at `path`.
Report swim_pairs_file(const Grid& grid, const std::string& path, terrain::Neighbors neighbors,
                       const MemoryBound& memory, const Request& request);

}  // namespace quintet::cli
