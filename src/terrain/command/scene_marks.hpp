#pragma once

// Puts what the user placed on a grid into the scene of a picture.

#include "terrain/command/sources.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::cli {

/// Marks sources, sinks or one end of a swim.
void mark_sources(const Grid& grid, const PlacedSources& sources, notation::WaterScene& scene);

void mark_earthworks(const Grid& grid, notation::WaterScene& scene);

}  // namespace quintet::cli
