#include "tree/picture/placed_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quintet::picture {
namespace {

using notation::SketchNode;

constexpr double kNodeHeight = 26;
constexpr double kLevelHeight = 50;
constexpr double kLeastStep = 15;  // Between keys that follow one another.
constexpr double kClearance = 4;   // Between nodes of one level.

double node_width(const SketchNode& node) {
  return std::max(kNodeHeight, text_width(node.label) + 10);
}

double top_of(std::size_t depth) { return static_cast<double>(depth) * kLevelHeight; }

}  // namespace

LegendEntry changed_link(bool is_before) {
  return is_before ? LegendEntry{color::kVermilion, "link cut", 3.5, "5 3"}
                   : LegendEntry{color::kGreen, "link made", 4};
}

PlacedTree::PlacedTree(notation::Sketch sketch) : sketch_(std::move(sketch)) {
  std::vector<double> free_from(sketch_.levels, 0);
  bool past_cut = false;
  for (const SketchNode& node : sketch_.nodes) {
    if (node.is_high && !past_cut) {
      past_cut = true;
      cut_ = centers_.empty() ? -kCutMargin : width_ + kCutMargin;
      std::ranges::fill(free_from, cut_ + kCutMargin);
    }
    const double half = node_width(node) / 2;
    centers_.push_back(std::max(free_from[node.depth] + half,
                                centers_.empty() ? 0 : centers_.back() + kLeastStep));
    free_from[node.depth] = centers_.back() + half + kClearance;
    width_ = std::max(width_, centers_.back() + half);
  }
  if (!past_cut) cut_ = width_ + kCutMargin;
}

double PlacedTree::height() const {
  return sketch_.levels == 0 ? 0 : top_of(sketch_.levels - 1) + kNodeHeight;
}

void PlacedTree::draw(Svg& svg, const std::vector<std::size_t>& nodes, bool is_before) const {
  // The changed links come last, so that nothing covers them.
  for (const bool changed : {false, true}) {
    for (const std::size_t node : nodes) {
      if (sketch_.nodes[node].relinked == changed) draw_link(svg, node, is_before);
    }
  }
  for (const std::size_t node : nodes) draw_node(svg, node);
}

void PlacedTree::draw_ring(Svg& svg, std::size_t node) const {
  const double width = node_width(sketch_.nodes[node]) + 7;
  svg.add("rect", {{"x", centers_[node] - width / 2},
                   {"y", top_of(sketch_.nodes[node].depth) - 3.5},
                   {"width", width},
                   {"height", kNodeHeight + 7},
                   {"rx", kNodeHeight / 2 + 3.5},
                   {"fill", "none"},
                   {"stroke", color::kInk},
                   {"stroke-width", 2.5}});
}

/// Links keep between two levels, so that none passes behind a node that it does not join.
void PlacedTree::draw_link(Svg& svg, std::size_t child, bool is_before) const {
  const SketchNode& node = sketch_.nodes[child];
  if (node.depth == 0) return;
  const LegendEntry style =
      node.relinked ? changed_link(is_before) : LegendEntry{color::kMuted, "", 1.25};
  svg.add("line", {{"x1", centers_[node.parent]},
                   {"y1", top_of(node.depth - 1) + kNodeHeight},
                   {"x2", centers_[child]},
                   {"y2", top_of(node.depth)},
                   {"stroke", style.color},
                   {"stroke-width", style.line_width},
                   {"stroke-dasharray", style.dashes}});
}

void PlacedTree::draw_node(Svg& svg, std::size_t index) const {
  const SketchNode& node = sketch_.nodes[index];
  const bool is_key = node.kind == SketchNode::Kind::kKey;
  const bool is_stretch = node.kind == SketchNode::Kind::kStretch;
  const std::string_view hue = node.is_high ? color::kOrange : color::kBlue;
  const double width = node_width(node);
  svg.add("rect", {{"x", centers_[index] - width / 2},
                   {"y", top_of(node.depth)},
                   {"width", width},
                   {"height", kNodeHeight},
                   {"rx", is_key ? kNodeHeight / 2 : 4},
                   {"fill", is_key       ? hue
                            : is_stretch ? color::kShade
                                         : color::kCard},
                   {"stroke", is_stretch ? color::kMuted : hue},
                   {"stroke-width", 1.5},
                   {"stroke-dasharray", is_stretch ? "2 3" : "none"}});
  svg.text(
      centers_[index], top_of(node.depth) + kNodeHeight / 2 + 4.5, node.label,
      {{"text-anchor", "middle"}, {"fill", is_key && !node.is_high ? color::kCard : color::kInk}});
}

}  // namespace quintet::picture
