#pragma once

#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/engine/codec.hpp"
#include "terrain/engine/spill_graph.hpp"

namespace quintet::terrain {

/// Lists the cells to query for `pairs`: each one's start, then its goal.
/// Throws: PairError if one is outside the grid.
std::vector<Cell> ends_of(std::span<const Pair> pairs, Shape shape);

/// Reads each pair's level from a spill graph of the whole grid in which their ends were queried.
/// Throws: PairError if an end has no data.
std::vector<std::optional<Height>> levels_between(std::span<const Pair> pairs,
                                                  const SpillGraph& spill_graph,
                                                  const Codec& codec);

}  // namespace quintet::terrain
