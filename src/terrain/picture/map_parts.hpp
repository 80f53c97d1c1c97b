#pragma once

#include "terrain/picture/map_key.hpp"

namespace quintet::picture {

/// What a still map and a page are both made of.
struct MapParts {
  Heading heading;
  const MapFrame& frame;
  const Relief& relief;
  const Linework& linework;
  const MapKey& key;
};

}  // namespace quintet::picture
