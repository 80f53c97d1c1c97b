#pragma once

// What --explain says of hollows and of rain.

#include "quintet/terrain/hollows.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// `caption`, followed by what the largest hollows hold and where they spill.
Caption with_largest_hollows(Caption caption, const WaterScene& scene);

/// `caption`, after a sentence on where the water went. Volumes are as `settle_rain` gives them.
Caption with_balance(Caption caption, const WaterScene& scene,
                     const terrain::WaterBalance& balance);

}  // namespace quintet::notation
