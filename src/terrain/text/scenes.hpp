#pragma once

// The scene of each command. It is still dry: the command adds the water to its overview.

#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// The water spreads from the start up to `level`, which is nothing if no level joins the ends.
WaterScene swim_scene(terrain::Shape shape, Units units, terrain::Pair ends,
                      const std::optional<terrain::Height>& level);

/// `level` is in real units. Without one, the scene shows when the water arrives.
WaterScene flood_scene(terrain::Shape shape, terrain::CellType type, Units units,
                       std::vector<terrain::Cell> sources, std::optional<long double> level);

WaterScene fill_scene(terrain::Shape shape, Units units);

}  // namespace quintet::notation
