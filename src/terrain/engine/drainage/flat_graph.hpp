#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "terrain/engine/drainage/exit_search.hpp"
#include "terrain/engine/drainage/tile_router.hpp"

namespace quintet::terrain {

/// The passes between the terminals of all tiles, which may be added in any order.
template <class Real>
class FlatGraph {
 public:
  explicit FlatGraph(const Tiling& tiling) : tiling_(tiling), tiles_(tiling.size()) {}

  /// Throws: LimitError past 2^31 terminals or passes.
  void add(std::size_t tile, FlatSummary<Real> summary) {
    Record& record = tiles_[tile];
    record.first_node = node_count_ - 1;
    node_count_ += summary.terminal_count - 1;
    waiting_passes_ += summary.passes.size() + summary.crossings.size();
    record.summary = std::move(summary);
    if (std::max<std::size_t>(node_count_, passes_.size() + waiting_passes_) > INT32_MAX) {
      throw LimitError("the grid has more than 2^31 passes between its tiles");
    }
    // A summary is large, so it is linked and let go as soon as its neighbours are all known.
    for (const std::size_t near : tiling_.tiles_around(tile)) {
      if (++tiles_[near].known_around == tiling_.tiles_around(near).size()) link(near);
    }
  }

  /// What this takes with the tiles that it has now.
  [[nodiscard]] std::uint64_t bytes() const {
    return (passes_.size() + waiting_passes_) * sizeof(Pass<Real>) + node_count_ * sizeof(Node) +
           tiles_.size() * sizeof(Record);
  }

  /// The most that `solve` would take besides, with the passes that are linked by now.
  [[nodiscard]] std::uint64_t search_bytes() const {
    constexpr std::size_t kBytesPerPass = 16;
    constexpr std::size_t kBytesPerNode = 20 + 6 * sizeof(Real);
    return passes_.size() * kBytesPerPass + node_count_ * kBytesPerNode;
  }

  /// Returns, for each tile, the cells and steps by which its terminals drain.
  /// Requires: every tile has been added.
  [[nodiscard]] std::vector<std::vector<LevelExit>> solve() const {
    std::vector<std::uint8_t> drained(node_count_);
    drained[kOcean] = 1;
    std::vector<std::vector<LevelExit>> exits(tiling_.size());
    choose_exits<Real>(passes_, std::move(drained), [&](const Pass<Real>& exit) {
      const Cell cell = cell_at(tiling_[exit.tile], exit.cell);
      const std::size_t tile = tiling_.tile_of(cell);
      exits[tile].push_back({offset_in(tiling_[tile], cell), exit.step});
    });
    // The order in which they were found depends on that in which the tiles were added.
    for (std::vector<LevelExit>& of_tile : exits) std::ranges::sort(of_tile, {}, &LevelExit::cell);
    return exits;
  }

 private:
  struct Record {
    FlatSummary<Real> summary;
    std::size_t first_node = 0;
    std::size_t known_around = 0;
    std::size_t linked_around = 0;
  };

  [[nodiscard]] Node node_of(std::size_t tile, Node terminal) const {
    return terminal == kOcean ? kOcean : static_cast<Node>(tiles_[tile].first_node + terminal);
  }

  void link(std::size_t tile) {
    FlatSummary<Real>& summary = tiles_[tile].summary;
    const Window window = tiling_[tile];
    waiting_passes_ -= summary.passes.size() + summary.crossings.size();
    best_.clear();
    for (Pass<Real> pass : std::exchange(summary.passes, {})) {
      pass.a = node_of(tile, pass.a);
      pass.b = node_of(tile, pass.b);
      best_.add(pass);
    }
    for (Pass<Real> pass : std::exchange(summary.crossings, {})) {
      const Cell far = neighbor_of(cell_at(window, pass.cell), pass.step);
      const std::size_t other = tiling_.tile_of(far);
      pass.a = node_of(tile, pass.a);
      pass.b = node_of(other, tiles_[other].summary.rim[rim_position(tiling_[other], far)]);
      // A crossing between two terminals is listed by both tiles, and the earlier one adds it.
      const bool is_twin = other < tile && pass.b != kOcean;
      if (!is_twin || pass.high == Pass<Real>::kAlreadyTaken) best_.add(pass);
    }
    std::vector<Pass<Real>> needed(best_.passes().begin(), best_.passes().end());
    parents_.resize(node_count_);
    drop_needless_passes(needed, parents_);
    passes_.insert(passes_.end(), needed.begin(), needed.end());
    for (const std::size_t near : tiling_.tiles_around(tile)) {
      if (++tiles_[near].linked_around == tiling_.tiles_around(near).size()) {
        tiles_[near].summary = {};
      }
    }
  }

  const Tiling& tiling_;
  std::vector<Record> tiles_;
  std::size_t node_count_ = 1;
  std::size_t waiting_passes_ = 0;
  std::deque<Pass<Real>> passes_;
  PassSet<Real> best_;
  std::vector<Node> parents_;
};

}  // namespace quintet::terrain
