#pragma once

// What --explain and --picture show of hollows and of rain.

#include "terrain/study/standing_water.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// Adds the listed hollows to a `hollows_scene` whose overview has seen the filled grid. Its
/// caption then says what the largest hold, and where they spill.
void add_hollows(WaterScene& scene, const study::HollowRows& rows, const Control& control);

/// Adds what `settle_rain` gave to a `rain_scene`. Its caption then says where the water went.
void add_rain(WaterScene& scene, const terrain::GridView& heights, const terrain::GridView& depths,
              const terrain::WaterBalance& balance);

}  // namespace quintet::notation
