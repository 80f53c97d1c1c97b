#pragma once

// The choice of each basin's way out.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <queue>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "terrain/engine/drainage/passes.hpp"

namespace quintet::terrain {

/// Returns a value that sorts as a pass's higher cell does, and then as its lower one.
template <class Real>
std::pair<Real, Real> heights_key(Real high, Real low) {
  return {high, low};
}

/// Two floats fit in one integer, which compares with no branch.
inline std::uint64_t heights_key(float high, float low) {
  const auto key_of = [](float height) {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0F);  // The sum turns -0 into 0.
    return bits ^ (-(bits >> 31) | 1U << 31);
  };
  return std::uint64_t{key_of(high)} << 32 | key_of(low);
}

/// Drops each pass whose two basins are also joined by lower passes, as no way out leads over it.
/// `parents` is scratch space, with an element for every basin.
template <class Real>
void drop_needless_passes(std::vector<Pass<Real>>& passes, std::span<Node> parents) {
  const auto heights_of = [](const Pass<Real>& pass) { return heights_key(pass.high, pass.low); };
  std::ranges::stable_sort(passes, {}, heights_of);
  for (const Pass<Real>& pass : passes) {
    for (const Node basin : {pass.a, pass.b}) parents[basin] = basin;
  }
  const auto root_of = [&](Node basin) {
    while (parents[basin] != basin) basin = parents[basin] = parents[parents[basin]];
    return basin;
  };
  std::vector<Pass<Real>> kept;
  std::size_t joined = 0;
  for (const Pass<Real>& pass : passes) {
    for (; joined < kept.size() && heights_of(kept[joined]) < heights_of(pass); ++joined) {
      parents[root_of(kept[joined].a)] = root_of(kept[joined].b);
    }
    if (root_of(pass.a) != root_of(pass.b)) kept.push_back(pass);
  }
  passes = std::move(kept);
}

/// Prim's method over the passes between basins. `choose_exits` states what it does.
template <class Real, class Passes, class OnExit>
class ExitSearch {
 public:
  ExitSearch(const Passes& passes, std::vector<std::uint8_t> drained, OnExit& on_exit)
      : passes_(passes),
        drained_(std::move(drained)),
        on_exit_(on_exit),
        starts_(drained_.size() + 1),
        basins_(drained_.size()) {
    for (const Pass<Real>& pass : passes) {
      for (const Node basin : {pass.a, pass.b}) {
        ++starts_[basin];
        basins_[basin].meet(heights_key(pass.high, pass.low));
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ends_.resize(starts_.back());
    for (std::uint32_t i = 0; i < passes.size(); ++i) {
      ends_[--starts_[passes[i].a]] = 2 * i;
      ends_[--starts_[passes[i].b]] = 2 * i + 1;
    }
  }

  void run() {
    for (Node basin = 0; basin < drained_.size(); ++basin) {
      if (drained_[basin] != 0) fresh_.emplace_back(basin, 0);
    }
    while (!fresh_.empty() || !candidates_.empty()) {
      if (!fresh_.empty()) {
        const auto [basin, hops] = fresh_.back();
        fresh_.pop_back();
        offer_neighbors(basin, hops);
        continue;
      }
      const auto [heights, rank, place] = candidates_.top();
      candidates_.pop();
      take(static_cast<End>(place), static_cast<std::uint32_t>(rank >> 32));
    }
  }

 private:
  /// Twice the index of a pass, plus 1 if it is seen from `b`.
  using End = std::uint32_t;
  using Heights = decltype(heights_key(Real{}, Real{}));
  using Candidate = std::tuple<Heights, std::uint64_t, std::uint64_t>;

  static constexpr Real kHighest = std::numeric_limits<Real>::infinity();

  struct Basin {
    Heights lowest = heights_key(kHighest, kHighest);
    Heights second_lowest = heights_key(kHighest, kHighest);
    Heights best_offer = heights_key(kHighest, kHighest);

    void meet(Heights pass) {
      second_lowest = std::min(second_lowest, std::max(lowest, pass));
      lowest = std::min(lowest, pass);
    }
  };

  [[nodiscard]] Node far_basin(End end) const {
    return end % 2 == 1 ? passes_[end / 2].a : passes_[end / 2].b;
  }

  void take(End end, std::uint32_t hops) {
    const Node basin = far_basin(end);
    if (drained_[basin] != 0) return;
    drained_[basin] = 1;
    on_exit_(end % 2 == 1 ? passes_[end / 2] : passes_[end / 2].reversed());
    fresh_.emplace_back(basin, hops + 1);
  }

  void offer_neighbors(Node from, std::uint32_t hops) {
    for (std::uint32_t i = starts_[from]; i < starts_[from + 1]; ++i) {
      const End end = ends_[i];
      if (drained_[far_basin(end)] != 0) continue;
      const Pass<Real>& pass = passes_[end / 2];
      const Heights heights = heights_key(pass.high, pass.low);
      Basin& basin = basins_[far_basin(end)];
      if (heights < basin.second_lowest) {
        // No other pass of that basin is as low, so this one need not wait in the heap.
        take(end, hops);
      } else if (!(basin.best_offer < heights)) {
        basin.best_offer = heights;
        candidates_.emplace(heights, std::uint64_t{hops} << 32 | pass.tie,
                            std::uint64_t{pass.tile} << 32 | end);
      }
    }
  }

  const Passes& passes_;
  std::vector<std::uint8_t> drained_;
  OnExit& on_exit_;
  std::vector<std::uint32_t> starts_;
  std::vector<Basin> basins_;
  std::vector<End> ends_;
  /// Drained basins whose neighbours are still to be offered, and the basins that each drains by.
  std::vector<std::pair<Node, std::uint32_t>> fresh_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates_;
};

/// Grows a minimum spanning forest from the basins that are set in `drained`. Calls `on_exit` with
/// the pass by which each other basin, `a`, drains into one met before, `b`. Of passes with the
/// same heights it takes the one fewest basins away, so level ground has no detours. The order of
/// one tile's passes bears on the forest, but not that of the tiles. Requires: fewer than 2^31
/// passes.
template <class Real, class Passes, class OnExit>
void choose_exits(const Passes& passes, std::vector<std::uint8_t> drained, OnExit on_exit) {
  ExitSearch<Real, Passes, OnExit>(passes, std::move(drained), on_exit).run();
}

}  // namespace quintet::terrain
