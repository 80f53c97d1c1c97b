#pragma once

// A search tree is too large to walk twice, so its size and shape are judged from a sample: level
// by level, a few nodes are kept, each standing for as many as its weight says (Chen, 1992).

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace quintet::puzzle {

/// About how many times larger a subtree is for each spare more.
inline constexpr double kGrowthForSpare = 4;

struct Sampled {
  std::size_t index;  ///< The caller's name for the node.
  double weight;
  int spare;
};

/// About `width` of `nodes`, in their order, with weights that make up for the rest. Those with
/// larger subtrees are the likelier to stay. `level` varies the choice.
inline std::vector<Sampled> thinned(const std::vector<Sampled>& nodes, std::size_t width,
                                    std::size_t level) {
  if (nodes.size() <= width) return nodes;
  const auto importance = [](const Sampled& node) {
    return node.weight * std::pow(kGrowthForSpare, std::min(node.spare, 32));
  };
  double total = 0;
  for (const Sampled& node : nodes) total += importance(node);
  std::vector<Sampled> kept;
  double due = std::fmod(0.618 * static_cast<double>(level), 1);
  for (const Sampled& node : nodes) {
    const double chance = std::min(1.0, importance(node) * static_cast<double>(width) / total);
    due += chance;
    if (due < 1) continue;
    due -= 1;
    kept.push_back({node.index, node.weight / chance, node.spare});
  }
  return kept;
}

}  // namespace quintet::puzzle
