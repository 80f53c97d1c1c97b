#pragma once

#include <string>

#include "notation/terrain/overview.hpp"
#include "picture/terrain/canvas.hpp"

namespace quintet::picture {

enum class MapFormat { svg, png };

/// Shaded relief with the water, the route, the pass and a legend. Returns the file's bytes.
std::string draw_water(const notation::WaterScene& scene, MapFormat format,
                       const PngEncoder& encode);

}  // namespace quintet::picture
