#pragma once

// The scene of each command. It is still dry: the command adds the water to its overview.

#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// The water spreads from the start up to `level`, which is nothing if no level joins the ends.
WaterScene swim_scene(Site site, terrain::Pair ends, const std::optional<terrain::Height>& level);

/// Levels are in real units. Without `level`, the scene shows when the water arrives: up to the
/// highest of `levels`, if there are any.
WaterScene flood_scene(Site site, std::vector<terrain::Cell> sources,
                       std::optional<long double> level, std::vector<double> levels = {});

WaterScene fill_scene(Site site);
WaterScene hollows_scene(Site site);
WaterScene rain_scene(Site site);
WaterScene drain_scene(Site site);

}  // namespace quintet::notation
