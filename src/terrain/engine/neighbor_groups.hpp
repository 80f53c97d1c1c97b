#pragma once

#include <array>
#include <cstdint>

#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {

/// How a cell's lower neighbours fall into groups that touch. A step is a difference of places.
///
/// Lower neighbours that touch each other are already joined below the cell. So it adds a
/// connection only where they fall in several groups, and then one step into each group is enough.
struct NeighborGroups {
  std::int16_t receiver = 0;     ///< The step to one lower neighbour, or 0 in a pit.
  std::int16_t other_group = 0;  ///< A step into a second group, or 0.
  std::uint16_t rest = 0;        ///< The set less the second group, if there is a third.
};

/// The order in which water tries `kNeighborSteps`: the row above, the row below, left, right.
constexpr std::array<unsigned, 8> kPreference{0, 7, 1, 4, 5, 3, 6, 2};

/// The members of `lower` that a chain of touching members joins to `first`.
constexpr unsigned group_of(unsigned first, unsigned lower, bool diagonals) {
  unsigned group = 1U << first;
  for (unsigned before = 0; group != before;) {
    before = group;
    const unsigned sides = diagonals ? group & 0x55 : 0;
    const unsigned near = group << 1 | group << 7 | sides << 2 | sides << 6;
    group |= (near | near >> 8) & lower;
  }
  return group;
}

constexpr NeighborGroups groups_of(unsigned lower, bool diagonals) {
  NeighborGroups groups;
  unsigned unseen = lower;
  unsigned rest = 0;
  for (const unsigned i : kPreference) {
    if ((unseen >> i & 1) == 0 || (!diagonals && i % 2 == 1)) continue;
    const unsigned group = group_of(i, lower, diagonals);
    const auto step =
        static_cast<std::int16_t>(kNeighborSteps[i][0] * int{kTileSide} + kNeighborSteps[i][1]);
    unseen &= ~group;
    if (groups.receiver == 0) {
      groups.receiver = step;
    } else if (groups.other_group == 0) {
      groups.other_group = step;
      rest = lower & ~group;
    } else {
      groups.rest = static_cast<std::uint16_t>(rest);
    }
  }
  return groups;
}

/// The first index is whether diagonal neighbours count, and the second is the set of lower ones.
inline constexpr auto kNeighborGroups = [] {
  std::array<std::array<NeighborGroups, 256>, 2> table{};
  for (unsigned lower = 0; lower < 256; ++lower) {
    table[0][lower] = groups_of(lower, false);
    table[1][lower] = groups_of(lower, true);
  }
  return table;
}();

}  // namespace quintet::terrain
