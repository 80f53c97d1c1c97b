#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "puzzle/engine/optimal/search.hpp"
#include "puzzle/engine/optimal/search_node.hpp"

namespace quintet::puzzle {

/// The way to a node.
struct Trail {
  std::uint64_t moves;  ///< The first kTrailMoves, two bits each.
  unsigned depth;
};

/// The trail of the first node in move order that lies `goal_depth` moves below `start`, or nothing
/// if all are cut off. If stopped, that of the first node that has not been searched.
/// Requires: `start` has depth 0, and `goal_depth` is above 0.
///
/// A plain depth-first search would wait on memory at every node. This one takes a block of nodes
/// off its stack, asks for all their children's table entries, and only then reads them. The stack
/// stays in move order with the earliest node on top, which is therefore also the deepest.
using BlockSearch = std::optional<Trail>(const Heuristic& heuristic, const SearchNode& start,
                                         unsigned goal_depth, const Stop& stop,
                                         std::uint64_t& nodes);

BlockSearch portable_block_search;

/// The fastest kernel for this processor. All expand the same nodes.
BlockSearch* chosen_block_search();

inline constexpr std::size_t kLargestBlock = 128;
inline constexpr std::size_t kBlocksBetweenPolls = 256;

/// Work beyond the first solution is wasted, so blocks grow only as the search does.
constexpr std::size_t block_size(std::size_t blocks_so_far) {
  return std::min(kLargestBlock, 16 + blocks_so_far);
}

}  // namespace quintet::puzzle
