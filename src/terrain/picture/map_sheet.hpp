#pragma once

#include "terrain/picture/map_parts.hpp"

namespace quintet::picture {

/// The still map: its heading, the frame with coordinates, a scale bar, a north arrow and the key.
Drawing map_sheet(const MapParts& parts);

}  // namespace quintet::picture
