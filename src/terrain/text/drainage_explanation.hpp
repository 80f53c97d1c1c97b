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
};

/// The least area that a stream drains, such as "1 km²" or "500 cells".
std::string threshold_text(study::Extent threshold, const Site& site);

std::string explain_drainage(const WaterScene& scene, const DrainageFacts& facts);

}  // namespace quintet::notation
