#pragma once

#include <cstddef>
#include <vector>

#include "common/picture/svg.hpp"
#include "tree/text/sketch.hpp"

namespace quintet::picture {

/// The space on each side of the line at the target.
inline constexpr double kCutMargin = 8;

/// How a link that the split changes is drawn, in the picture and in its legend.
LegendEntry changed_link(bool is_before);

/// A sketch with its nodes in key order, and a clear lane where the keys pass the target.
class PlacedTree {
 public:
  explicit PlacedTree(notation::Sketch sketch);

  [[nodiscard]] const notation::Sketch& sketch() const { return sketch_; }
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double cut() const { return cut_; }
  [[nodiscard]] double height() const;

  /// Draws the nodes with these indexes, and the links from their parents. A link ends at the rims
  /// of its nodes, so that a tree can be drawn in parts.
  void draw(Svg& svg, const std::vector<std::size_t>& nodes, bool is_before) const;

  void draw_ring(Svg& svg, std::size_t node) const;

 private:
  void draw_link(Svg& svg, std::size_t child, bool is_before) const;
  void draw_node(Svg& svg, std::size_t index) const;

  notation::Sketch sketch_;
  std::vector<double> centers_;
  double width_ = 0;
  double cut_ = 0;
};

}  // namespace quintet::picture
