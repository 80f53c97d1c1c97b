#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "terrain/picture/linework.hpp"

namespace quintet::picture {

/// One place of the slider. Its figures count every cell.
struct SliderStop {
  double value = 0;  ///< A level, the last hollow's number, the least order, or an opacity.
  std::string text;
  Figures figures;
  double deepest = 0;
};

/// What the slider of a map's page sets, and all that the page says as it moves.
struct MapSlider {
  MapSlider(const notation::WaterScene& scene, const Linework& linework);

  std::string name;
  std::vector<SliderStop> stops;  ///< Never empty.
  std::size_t first = 0;          ///< Where the page opens.
};

}  // namespace quintet::picture
