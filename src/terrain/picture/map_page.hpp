#pragma once

#include <string>

#include "terrain/picture/map_parts.hpp"

namespace quintet::picture {

/// The map as a page that pans and zooms, with a slider.
std::string map_page(const MapParts& parts);

}  // namespace quintet::picture
