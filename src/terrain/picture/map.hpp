#pragma once

#include <cstdint>
#include <string>

#include "terrain/picture/canvas.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::picture {

enum class MapFormat { svg, png };

/// The most memory that `draw_water` takes for such a grid, an encoder's copies included.
std::uint64_t bytes_to_draw(terrain::Shape shape, MapFormat format);

/// Shaded relief with the water, the route, the pass and a legend. Returns the file's bytes.
std::string draw_water(const notation::WaterScene& scene, MapFormat format,
                       const PngEncoder& encode);

}  // namespace quintet::picture
