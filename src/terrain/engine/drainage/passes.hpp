#pragma once

// The graph of the basins beneath a flat.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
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
  /// Both heights of a step that a cell takes anyway, which so comes before all other passes.
  static constexpr Real kAlreadyTaken = -std::numeric_limits<Real>::infinity();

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

/// Keeps the best pass between each two basins, in the order in which the pairs are first met.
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
    const auto pair_of = [](const Pass<Real>& one) {
      return std::uint64_t{std::min(one.a, one.b)} << 32 | std::max(one.a, one.b);
    };
    const std::uint64_t hash = pair_of(pass) * kGoldenRatio;
    for (std::size_t i = hash >> (std::countl_zero(slots_.size()) + 1);; ++i) {
      Node& slot = slots_[i & (slots_.size() - 1)];
      if (slot == kNoNode || pair_of(passes_[slot]) == pair_of(pass)) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kNoNode);
    for (Node i = 0; i < passes_.size(); ++i) slot_of(passes_[i]) = i;
  }

  std::vector<Pass<Real>> passes_;
  std::vector<Node> slots_ = std::vector<Node>(64, kNoNode);
};

}  // namespace quintet::terrain
