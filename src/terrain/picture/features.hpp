#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "terrain/text/scene.hpp"

namespace quintet::picture {

/// Names and their values, as people read them.
using Figures = std::vector<std::pair<std::string_view, std::string>>;

/// The watersheds, hollows or ponds that a map tells apart, and what a click on each one shows.
struct Features {
  explicit Features(const notation::WaterScene& scene);

  /// For each block of the sample, its feature's number from 1, or 0. It may be empty.
  std::vector<std::uint16_t> numbers;
  /// In the order of the numbers. A page has room only for the first ones.
  std::vector<Figures> figures;
};

/// Without gauges there is a basin for each cell of the rim, so only the largest are features.
inline constexpr std::size_t kShownBasins = 8;

}  // namespace quintet::picture
