#pragma once

#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/engine/codec.hpp"
#include "terrain/engine/outline.hpp"

namespace quintet::terrain {

/// The cells to mark for `pairs`: each one's start, then its goal.
/// Throws: PairError if one is outside the grid.
std::vector<Cell> ends_of(std::span<const Pair> pairs, Shape shape);

/// The level for each of `pairs`, from an outline of the whole grid in which their ends are marked.
/// Throws: PairError if an end has no data.
std::vector<std::optional<Height>> levels_between(std::span<const Pair> pairs,
                                                  const Outline& outline, const Codec& codec);

}  // namespace quintet::terrain
