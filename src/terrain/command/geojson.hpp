#pragma once

#include <optional>

#include "cli/terrain/grid.hpp"
#include "core/staged_file.hpp"
#include "quintet/terrain.hpp"

namespace quintet::cli {

/// Writes a FeatureCollection of the route and the pass; an empty one where there is no route.
/// Throws: IoError. InputError if a cell has no longitude and latitude.
void write_route(StagedFile& file, const Grid& grid,
                 const std::optional<terrain::Crossing>& crossing, const Control& control);

}  // namespace quintet::cli
