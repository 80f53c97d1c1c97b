#include "terrain/engine/pair_index.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

/// The link from a terminal to its parent in the spill graph's forest.
struct Branch {
  std::uint64_t level = 0;
  Node parent = kNoNode;
  std::uint32_t depth = 0;
};

std::optional<std::uint64_t> highest_between(const std::vector<Branch>& branches,
                                             const RimCell& from, const RimCell& to) {
  std::uint64_t level = std::max(from.key, to.key);
  for (Node a = from.terminal, b = to.terminal; a != b; a = branches[a].parent) {
    if (branches[a].depth < branches[b].depth) std::swap(a, b);
    if (branches[a].parent == kNoNode) return std::nullopt;
    level = std::max(level, branches[a].level);
  }
  return level;
}

std::string_view role_of_end(std::size_t end) { return end % 2 == 0 ? "the start" : "the goal"; }

}  // namespace

std::vector<Cell> ends_of(std::span<const Pair> pairs, Shape shape) {
  std::vector<Cell> ends;
  ends.reserve(2 * pairs.size());
  for (const Pair& pair : pairs) {
    for (const Cell end : {pair.from, pair.to}) {
      if (!contains({{}, shape}, end)) {
        throw PairError(ends.size() / 2, outside_message(shape, end, role_of_end(ends.size())));
      }
      ends.push_back(end);
    }
  }
  return ends;
}

std::vector<std::optional<Height>> levels_between(std::span<const Pair> pairs,
                                                  const SpillGraph& spill_graph,
                                                  const Codec& codec) {
  std::vector<RimCell> ends(spill_graph.queries.size());
  for (const RimCell& query : spill_graph.queries) ends[query.query] = query;
  for (std::size_t end = 0; end < ends.size(); ++end) {
    if (ends[end].terminal != kNoNode) continue;
    const Cell cell = end % 2 == 0 ? pairs[end / 2].from : pairs[end / 2].to;
    throw PairError(end / 2, no_data_message(cell, role_of_end(end)));
  }
  std::vector<Branch> branches(spill_graph.terminal_count);
  for (const auto& link : std::views::reverse(spill_graph.forest)) {
    branches[link.a] = {link.level, link.b, branches[link.b].depth + 1};
  }
  std::vector<std::optional<Height>> levels(pairs.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto key = highest_between(branches, ends[2 * i], ends[2 * i + 1]);
    if (key) levels[i] = codec.height_of(*key);
  }
  return levels;
}

}  // namespace quintet::terrain
