#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "quintet/terrain.hpp"
#include "terrain/engine/ground.hpp"

namespace quintet::terrain {

struct SearchResult {
  bool finished = false;
  std::optional<std::uint64_t> level{};  ///< Its key, if the ends are joined.
};

/// Finds the level between two cells while outlining only the tiles that it must, and gives up
/// rather than outline more than `most_tiles`.
///
/// A lake grows from each end, and both stand at one level. That rises only when a lake is known
/// all round and has not met the other, so it never passes the answer. Until then, each lake grows
/// into the tile on its shore that is nearest to the other end.
///
/// Requires: `ground` is the whole grid, with the two ends marked, and both have data.
SearchResult search_tiles(const Ground& ground, Pair ends, std::size_t most_tiles,
                          const Control& control);

}  // namespace quintet::terrain
