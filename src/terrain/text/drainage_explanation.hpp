#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "terrain/study/drainage.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::notation {

/// What an explanation of `drain` says, besides what its scene holds.
struct DrainageFacts {
  bool had_directions = false;  ///< Whether they were given, in place of heights.
  study::Gauge largest_outlet{};
  study::Extent threshold{};
  std::vector<std::uint64_t> links_by_order{};
  std::vector<terrain::Cell> points{};  ///< The scene's gauges before they were snapped.
  /// ESRI's code for every cell, if the grid is small enough to be shown with its numbers.
  std::vector<std::uint8_t> directions{};
};

std::string explain_drainage(const WaterScene& scene, const DrainageFacts& facts);

}  // namespace quintet::notation
