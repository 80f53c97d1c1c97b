#pragma once

// The graph of the basins beneath a flat, and the choice of each basin's way out.

#include <bit>
#include <cstdint>
#include <numeric>
#include <queue>
#include <span>
#include <tuple>
#include <vector>

#include "terrain/engine/basin_graph.hpp"
#include "terrain/engine/drainage/tiling.hpp"

namespace quintet::terrain {

/// An offset fits in these bits, which lets a pass keep its step beside it.
constexpr Offset kPackedOffsets = (1 << 24) - 1;

/// Two cells that touch, and lie in different basins of one flat. The basin `kOcean` stands for all
/// cells that already drain off their flat.
template <class Real>
struct Pass {
  Real high;          ///< The height of the higher cell.
  Real low;           ///< The height of the other.
  std::uint32_t tie;  ///< Of two passes with the same heights, the one with less here is better.
  Node a;
  Node b;
  std::uint32_t tile;
  Offset cell : 24;  ///< The cell in `a`. Once reversed, it may lie in the tile's halo.
  Step step : 8;     ///< This leads from `cell` into `b`.

  [[nodiscard]] Pass reversed() const {
    const Offset far = cell + kStepOffsets[step];
    return {high, low, tie, b, a, tile, far & kPackedOffsets, reverse_of(step)};
  }
};

/// Keeps the best pass from each basin to each other, in the order in which the pairs are first
/// met.
template <class Real>
class PassSet {
 public:
  void clear() {
    passes_.clear();
    std::ranges::fill(slots_, kNoNode);
  }

  void add(const Pass<Real>& pass) {
    Node& slot = slot_of(pass);
    if (slot == kNoNode) {
      slot = static_cast<Node>(passes_.size());
      passes_.push_back(pass);
      if (4 * passes_.size() > slots_.size()) grow();
    } else if (Pass<Real>& old = passes_[slot];
               std::tie(pass.high, pass.low, pass.tie) < std::tie(old.high, old.low, old.tie)) {
      old = pass;
    }
  }

  [[nodiscard]] std::span<const Pass<Real>> passes() const { return passes_; }

 private:
  Node& slot_of(const Pass<Real>& pass) {
    constexpr std::uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    const std::uint64_t hash = (std::uint64_t{pass.a} << 32 | pass.b) * kGoldenRatio;
    for (std::size_t i = hash >> (std::countl_zero(slots_.size()) + 1);; ++i) {
      Node& slot = slots_[i & (slots_.size() - 1)];
      if (slot == kNoNode || (passes_[slot].a == pass.a && passes_[slot].b == pass.b)) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kNoNode);
    for (Node i = 0; i < passes_.size(); ++i) slot_of(passes_[i]) = i;
  }

  std::vector<Pass<Real>> passes_;
  std::vector<Node> slots_ = std::vector<Node>(64, kNoNode);
};

/// Grows a minimum spanning forest from the basins that are set in `drained`, by Prim's method.
/// Calls `on_exit` with the pass by which each other basin, `a`, drains into one met before, `b`.
/// Of passes with the same heights it takes the one fewest basins away, so level ground has no
/// detours. Only the order of one tile's passes bears on the result, and not that of the tiles.
/// Requires: fewer than 2^31 passes.
template <class Real, class Passes, class OnExit>
void choose_exits(const Passes& passes, std::vector<std::uint8_t> drained, OnExit on_exit) {
  // An *end* is twice the index of a pass, plus 1 if it is seen from `b`.
  std::vector<std::uint32_t> starts(drained.size() + 1);
  for (const Pass<Real>& pass : passes) ++starts[pass.a], ++starts[pass.b];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> ends(starts.back());
  for (std::uint32_t i = 0; i < passes.size(); ++i) {
    ends[--starts[passes[i].a]] = 2 * i;
    ends[--starts[passes[i].b]] = 2 * i + 1;
  }

  using Candidate = std::tuple<Real, Real, std::uint64_t, std::uint64_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  const auto offer_neighbors = [&](Node basin, std::uint64_t hops) {
    for (std::uint32_t i = starts[basin]; i < starts[basin + 1]; ++i) {
      const Pass<Real>& pass = passes[ends[i] / 2];
      if (drained[pass.a] != 0 && drained[pass.b] != 0) continue;
      candidates.emplace(pass.high, pass.low, hops << 32 | pass.tie,
                         std::uint64_t{pass.tile} << 32 | ends[i]);
    }
  };
  for (Node basin = 0; basin < drained.size(); ++basin) {
    if (drained[basin] != 0) offer_neighbors(basin, 0);
  }
  while (!candidates.empty()) {
    const std::uint64_t hops = std::get<2>(candidates.top()) >> 32;
    const auto end = static_cast<std::uint32_t>(std::get<3>(candidates.top()));
    candidates.pop();
    const Pass<Real> exit = end % 2 == 1 ? passes[end / 2] : passes[end / 2].reversed();
    if (drained[exit.a] != 0) continue;
    drained[exit.a] = 1;
    on_exit(exit);
    offer_neighbors(exit.a, hops + 1);
  }
}

}  // namespace quintet::terrain
