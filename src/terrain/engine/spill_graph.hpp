#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/grid.hpp"
#include "terrain/engine/basin_graph.hpp"

namespace quintet::terrain {

/// A cell on a rim, or a queried one. `terminal` is its basin, or `kNoNode` if it is a wall.
struct RimCell {
  std::uint64_t key = UINT64_MAX;
  Node terminal = kNoNode;
  std::uint32_t query = 0;  ///< A queried cell's position in the caller's list.
};

enum Side { kTop, kBottom, kLeft, kRight };
inline constexpr std::array<Side, 4> kSides{kTop, kBottom, kLeft, kRight};

/// The levels at which water joins the cells on a rectangle's rim, which is all that the rest of
/// the grid needs to know of it (Barnes, 2016). A public `Summary` holds one as bytes.
struct SpillGraph {
  Window window;
  Node terminal_count = 1;
  std::array<std::vector<RimCell>, 4> sides{};  ///< A side on the grid's edge is empty.
  std::vector<RimCell> queries{};               ///< The ends of swims that lie inside.
  std::vector<Link<std::uint64_t>> forest{};
};

inline bool is_horizontal(Side side) { return side == kTop || side == kBottom; }

inline Side opposite_of(Side side) { return static_cast<Side>(side ^ 1); }

inline std::uint64_t length_of(const Window& window, Side side) {
  return is_horizontal(side) ? window.shape.columns : window.shape.rows;
}

/// The grid line that a side lies on.
std::uint64_t line_of(const Window& window, Side side);

inline bool on_edge(const Window& window, Side side, Shape whole) {
  return line_of(window, side) == line_of({{}, whole}, side);
}

/// One side of a rectangle, which runs from `begin` to `end` along the grid line `line`.
struct RimSegment {
  std::uint64_t line;
  std::uint64_t begin;
  std::uint64_t end;
  std::size_t part;
  const RimCell* cells;

  /// Returns a wall for a position past either end.
  [[nodiscard]] RimCell at(std::uint64_t position) const {
    return position >= begin && position < end ? cells[position - begin] : RimCell{};
  }
};

inline RimSegment segment_of(const SpillGraph& spill_graph, Side side, std::size_t part) {
  const Cell origin = spill_graph.window.origin;
  const std::uint64_t begin = is_horizontal(side) ? origin.column : origin.row;
  return {line_of(spill_graph.window, side), begin, begin + spill_graph.sides[side].size(), part,
          spill_graph.sides[side].data()};
}

/// Calls `connect` for the cells with data that touch across a seam.
template <class Connect>
void for_each_touching_pair(const RimSegment& near, const RimSegment& far, bool diagonals,
                            Connect connect) {
  const auto touch = [&](const RimCell& a, const RimCell& b) {
    if (a.terminal != kNoNode && b.terminal != kNoNode) connect(a, b);
  };
  const std::uint64_t begin = std::max(near.begin, far.begin);
  const std::uint64_t end = std::min(near.end, far.end);
  RimCell near_before = near.at(begin - 1);
  RimCell far_before = far.at(begin - 1);
  for (std::uint64_t position = begin; position <= end; ++position) {
    const RimCell near_here = near.at(position);
    const RimCell far_here = far.at(position);
    if (diagonals) {
      // A diagonal step is of no use where a lower cell leads round it.
      if (std::max(near_before.key, far_here.key) <= std::min(near_here.key, far_before.key)) {
        touch(near_before, far_here);
      }
      if (std::max(near_here.key, far_before.key) <= std::min(near_before.key, far_here.key)) {
        touch(near_here, far_before);
      }
    }
    touch(near_here, far_here);
    near_before = near_here;
    far_before = far_here;
  }
}

/// The level at which water from the sources arrives, if it ever does.
struct Level {
  std::uint64_t key = 0;
  bool reached = false;
};

/// The final level of each terminal of a spill graph. A public `Border` holds these as bytes.
using Levels = std::vector<Level>;

/// The whole grid has no rim, so its only terminal is the ocean.
inline Levels ocean_levels() { return {{0, true}}; }

/// Returns a node's level from its anchor. A `terminal` out of range means that it has no anchor.
inline Level level_from(const Levels& levels, Node terminal, std::uint64_t anchor_level) {
  if (terminal >= levels.size() || !levels[terminal].reached) return {};
  return {std::max(levels[terminal].key, anchor_level), true};
}

/// Joins the spill graphs of adjacent rectangles, and later passes levels back down to each.
class SpillGraphJoin {
 public:
  /// Requires: `parts` cover a rectangle of a grid of shape `whole`, and do not overlap.
  /// Throws: LimitError past 2^32 terminals.
  SpillGraph join(std::span<const SpillGraph> parts, Shape whole, bool diagonals);

  [[nodiscard]] Levels levels_of(std::size_t part, const Levels& joined) const;

 private:
  [[nodiscard]] Node node_of(std::size_t part, Node terminal) const {
    return terminal == kOcean ? kOcean : first_nodes_[part] + terminal;
  }

  void link_seams(std::span<const SpillGraph> parts, Side near, Side far, bool diagonals,
                  BasinGraph<std::uint64_t>& graph) const;
  void keep_rim(std::span<const SpillGraph> parts, Shape whole, BasinGraph<std::uint64_t>& graph,
                SpillGraph& joined) const;

  std::vector<Node> first_nodes_;  ///< Each part's first node, then the count of all nodes.
  std::vector<Node> anchors_;
  std::vector<std::uint64_t> anchor_levels_;
};

/// The least rectangle that holds all of `parts`.
Window bounds_of(std::span<const SpillGraph> parts);

}  // namespace quintet::terrain
