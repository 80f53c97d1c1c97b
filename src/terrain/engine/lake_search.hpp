#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "quintet/terrain.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {

struct SearchResult {
  bool finished = false;
  std::optional<std::uint64_t> level{};  ///< The level as a key, if the ends are joined.
};

/// Finds the level between two cells while reducing only the tiles that it must, and gives up
/// rather than reduce more than `most_tiles`.
///
/// A lake grows from each end, and both stand at one level. That rises only when a lake is known
/// all round and has not met the other, so it never passes the answer. Until then, each lake grows
/// into the tile on its shore that is nearest to the other end.
///
/// Requires: `subgrid` is the whole grid, with the two ends queried, and both have data.
SearchResult grow_lakes(const Subgrid& subgrid, Pair ends, std::size_t most_tiles,
                        const Control& control);

}  // namespace quintet::terrain
