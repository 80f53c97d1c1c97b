#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "terrain/picture/linework.hpp"

namespace quintet::picture {

/// Names and their values, as people read them.
using Figures = std::vector<std::pair<std::string_view, std::string>>;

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

/// The figures of the gauges or of the largest hollows, in the order of their regions.
std::vector<Figures> feature_figures(const notation::WaterScene& scene);

}  // namespace quintet::picture
