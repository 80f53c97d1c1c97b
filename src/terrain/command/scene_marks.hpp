#pragma once

// Puts what the user placed on a grid into the scene of a picture.

#include "terrain/command/sources.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::cli {

/// Marks sources or sinks, other than single points.
void mark_sources(const Grid& grid, const PlacedSources& sources, notation::WaterScene& scene);

void mark_earthworks(const Grid& grid, notation::WaterScene& scene);

}  // namespace quintet::cli
