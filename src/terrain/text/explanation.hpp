#pragma once

#include <string>

#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// Why the result is what it is: a few sentences, and the grid itself if it is small.
std::string explain_water(const WaterScene& scene);

}  // namespace quintet::notation
