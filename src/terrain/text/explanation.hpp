#pragma once

#include <functional>
#include <string>

#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// Why the result is what it is: a few sentences, and the grid itself if it is small.
/// `map_place` gives a cell's map coordinates, or "" if the grid has none.
std::string explain_water(const WaterScene& scene,
                          const std::function<std::string(terrain::Cell)>& map_place);

}  // namespace quintet::notation
