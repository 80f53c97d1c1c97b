#pragma once

// The scene of each command. It is still dry: the command adds the water to its overview.

#include "terrain/study/stage_table.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// The water spreads from the start up to `level`, which is nothing if no level joins the ends.
WaterScene swim_scene(Site site, terrain::Pair ends, const std::optional<terrain::Height>& level);

/// Levels are in real units. Without `level`, the scene shows when the water arrives: up to the
/// highest of `levels`, if there are any.
WaterScene flood_scene(Site site, std::optional<long double> level,
                       std::vector<double> levels = {});

/// Opens the explanation of a flood with a line for each of some levels of `table`, which must
/// outlive the scene. `has_sea` says that the table's land leaves some sources out.
void add_stage_lines(WaterScene& scene, const study::StageTable& table, bool has_sea);

WaterScene fill_scene(Site site);
WaterScene hollows_scene(Site site);
WaterScene rain_scene(Site site);
WaterScene drain_scene(Site site);

}  // namespace quintet::notation
