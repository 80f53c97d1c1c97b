#include "puzzle/engine/optimal/round_profile.hpp"

#include <algorithm>
#include <cstddef>

#include "puzzle/engine/optimal/sampling.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::size_t kProfileWidth = 256;
constexpr int kDeepestProfile = 100;

}  // namespace

RoundProfile::RoundProfile(Search& search, int length) : marks_{{Path(), 1}} {
  std::vector<Path> paths(1);
  std::vector<Sampled> level = {{0, 1, 0}};
  for (int depth = 0; depth < std::min(length, kDeepestProfile); ++depth) {
    std::vector<Path> longer;
    std::vector<Sampled> viable;
    for (const Sampled& parent : level) {
      const auto spares = search.spares_after(paths[parent.index], length);
      for (Move move = 0; move < kMoveCount; ++move) {
        if (spares[move] == kCutOff) continue;
        viable.push_back({longer.size(), parent.weight, spares[move]});
        longer.emplace_back(paths[parent.index]).push_back(move);
      }
    }
    level = thinned(viable, kProfileWidth, depth);
    paths = std::move(longer);
    for (const Sampled& node : level) marks_.emplace_back(paths[node.index], node.weight);
  }
  std::ranges::sort(marks_, comes_before, &Mark::first);
  for (auto& [path, nodes] : marks_) nodes = std::exchange(nodes_, nodes_ + nodes);
}

double RoundProfile::share_before(const Path& path) const {
  const auto next = std::ranges::lower_bound(marks_, path, comes_before, &Mark::first);
  return next == marks_.end() ? 1 : next->second / nodes_;
}

}  // namespace quintet::puzzle
