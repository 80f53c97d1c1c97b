#pragma once

#include <array>
#include <cstdint>

#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {

/// What follows from the set of a cell's lower neighbours. Steps are differences of places.
///
/// Lower neighbours that touch each other are already joined below the cell. So it adds a
/// connection only where they fall in several groups, and then one step into each group is enough.
struct Outlook {
  std::int16_t down = 0;    ///< The step that water takes; 0 in a pit.
  std::int16_t across = 0;  ///< A step into another group, or 0.
  std::uint16_t rest = 0;   ///< The set without that group, or 0 unless there is a third group.
};

/// The order in which water tries `kRing`: the row above, the row below, left, right.
constexpr std::array<unsigned, 8> kPreference{0, 7, 1, 4, 5, 3, 6, 2};

/// The members of `lower` that a chain of touching members joins to `first`.
constexpr unsigned group_of(unsigned first, unsigned lower, bool corners) {
  unsigned group = 1U << first;
  for (unsigned before = 0; group != before;) {
    before = group;
    const unsigned sides = corners ? group & 0x55 : 0;
    const unsigned near = group << 1 | group << 7 | sides << 2 | sides << 6;
    group |= (near | near >> 8) & lower;
  }
  return group;
}

constexpr Outlook outlook_of(unsigned lower, bool corners) {
  Outlook outlook;
  unsigned unseen = lower;
  unsigned rest = 0;
  for (const unsigned i : kPreference) {
    if ((unseen >> i & 1) == 0 || (!corners && i % 2 == 1)) continue;
    const unsigned group = group_of(i, lower, corners);
    const auto step = static_cast<std::int16_t>(kRing[i][0] * int{kTileSide} + kRing[i][1]);
    unseen &= ~group;
    if (outlook.down == 0) {
      outlook.down = step;
    } else if (outlook.across == 0) {
      outlook.across = step;
      rest = lower & ~group;
    } else {
      outlook.rest = static_cast<std::uint16_t>(rest);
    }
  }
  return outlook;
}

/// By whether corners touch, then by the set of lower neighbours.
inline constexpr auto kOutlooks = [] {
  std::array<std::array<Outlook, 256>, 2> outlooks{};
  for (unsigned lower = 0; lower < 256; ++lower) {
    outlooks[0][lower] = outlook_of(lower, false);
    outlooks[1][lower] = outlook_of(lower, true);
  }
  return outlooks;
}();

}  // namespace quintet::terrain
