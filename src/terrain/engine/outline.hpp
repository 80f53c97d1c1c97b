#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/grid.hpp"
#include "terrain/engine/graph.hpp"

namespace quintet::terrain {

/// A cell that is joined to `terminal` at its own height, or a wall.
struct Contact {
  std::uint64_t key = UINT64_MAX;
  Node terminal = kNoNode;
  std::uint32_t mark = 0;  ///< In `Outline::marks`, which of the marked cells it is.
};

enum Side { kTop, kBottom, kLeft, kRight };
inline constexpr std::array<Side, 4> kSides{kTop, kBottom, kLeft, kRight};

/// All that the rest of the grid needs to know of a rectangle.
struct Outline {
  Window window;
  Node terminal_count = 1;
  std::array<std::vector<Contact>, 4> sides{};  ///< Empty along the grid's edge.
  std::vector<Contact> marks{};                 ///< Cells that levels will be asked between.
  std::vector<Link<std::uint64_t>> forest{};
};

inline bool is_level(Side side) { return side == kTop || side == kBottom; }

inline Side opposite_of(Side side) { return static_cast<Side>(side ^ 1); }

inline std::uint64_t length_of(const Window& window, Side side) {
  return is_level(side) ? window.shape.columns : window.shape.rows;
}

/// The grid line that a side lies on.
std::uint64_t line_of(const Window& window, Side side);

inline bool on_edge(const Window& window, Side side, Shape whole) {
  return line_of(window, side) == line_of({{}, whole}, side);
}

/// When water from the sources arrives.
struct Level {
  std::uint64_t key = 0;
  bool reached = false;
};

/// The final level of each terminal of an outline.
using Levels = std::vector<Level>;

/// Those of the whole grid, whose one terminal is the ocean.
inline Levels ocean_levels() { return {{0, true}}; }

/// The level of a node with the given anchor. Any `terminal` past the last means none.
inline Level level_from(const Levels& levels, Node terminal, std::uint64_t anchor_level) {
  if (terminal >= levels.size() || !levels[terminal].reached) return {};
  return {std::max(levels[terminal].key, anchor_level), true};
}

/// Remembers how outlines were joined, so that levels can be handed back to them.
class Junction {
 public:
  /// Requires: `parts` cover a rectangle of a grid of shape `whole`, and do not overlap.
  /// Throws: LimitError past 2^32 terminals.
  Outline join(std::span<const Outline> parts, Shape whole, bool corners);

  [[nodiscard]] Levels levels_of(std::size_t part, const Levels& joined) const;

 private:
  [[nodiscard]] Node node_of(std::size_t part, Node terminal) const {
    return terminal == kOcean ? kOcean : first_nodes_[part] + terminal;
  }

  void link_seams(std::span<const Outline> parts, Side near, Side far, bool corners,
                  Graph<std::uint64_t>& graph) const;
  void keep_contacts(std::span<const Outline> parts, Shape whole, Graph<std::uint64_t>& graph,
                     Outline& joined) const;

  std::vector<Node> first_nodes_;  ///< Of each part, and then the count of all.
  std::vector<Node> anchors_;
  std::vector<std::uint64_t> anchor_levels_;
};

/// The least rectangle that holds all of `parts`.
Window bounds_of(std::span<const Outline> parts);

}  // namespace quintet::terrain
