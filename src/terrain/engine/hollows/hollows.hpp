#pragma once

// What the command and the verifier need of `hollows`, beyond its public functions.

#include <span>

#include "quintet/terrain/hollows.hpp"

namespace quintet::terrain {

/// `hollows`, which also shows `watch` each window before and after filling, unless that is null.
/// The levels have the mask of the heights, if any.
Hollows find_hollows(const GridReader& grid, std::uint64_t memory, const RunoffRules& rules,
                     const HollowFilter& filter, const GridWriter& watch, const Control& control);

/// The directions that `hollows` follows. They are those of `drain`, but may have 4 neighbours.
void find_directions(const GridView& grid, const RunoffRules& rules, std::span<std::uint8_t> codes,
                     const Control& control = {});

}  // namespace quintet::terrain
