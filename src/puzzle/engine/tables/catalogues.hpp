#pragma once

#include <vector>

#include "puzzle/engine/tables/tiers.hpp"

namespace quintet::puzzle {

/// Up to this many cells, two views are enough for any board.
inline constexpr int kMostCellsWithoutCatalogue = 16;

/// The tier whose views are the most compact partitions into `parts` groups that `bytes` of tables
/// allow. Cost: milliseconds.
Tier catalogue_of(Shape shape, int blank_home, int parts, double bytes);

/// The tiers of many views that come after those of `tiers_for`, smallest first.
std::vector<Tier> catalogues_for(Shape shape, int blank_home);

}  // namespace quintet::puzzle
