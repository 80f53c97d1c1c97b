#include "tree/picture/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/picture/svg.hpp"
#include "common/text/text.hpp"
#include "tree/text/sketch.hpp"

namespace quintet::picture {
namespace {

using notation::counted;
using notation::Sketch;
using notation::SketchNode;

constexpr double kNodeHeight = 28;
constexpr double kLevelHeight = 48;
constexpr double kLeastStep = 26;  // Between keys that follow one another.
constexpr double kClearance = 8;   // Between nodes of one level.
constexpr double kCutMargin = 12;  // On each side of the line at the target.
constexpr double kCaptionHeight = 30;

double node_width(const SketchNode& node) {
  return std::max(kNodeHeight, 1.14 * text_width(node.label) + 10);
}

/// A sketch with its nodes in key order, and a clear lane where the keys pass the target.
class PlacedTree {
 public:
  explicit PlacedTree(const Sketch& sketch) : sketch_(sketch) {
    std::vector<double> free_from(sketch.levels, 0);
    bool past_cut = false;
    for (const SketchNode& node : sketch.nodes) {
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

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double cut() const { return cut_; }
  [[nodiscard]] double height() const {
    return sketch_.levels == 0 ? 0 : top_of(sketch_.levels - 1) + kNodeHeight;
  }

  void draw(Svg& svg, double x, double y, bool is_before) const {
    svg.open("g", {{"transform", fmt::format("translate({} {})", number(x), number(y))},
                   {"text-anchor", "middle"}});
    for (std::size_t i = 0; i < centers_.size(); ++i) draw_link(svg, i, is_before);
    for (std::size_t i = 0; i < centers_.size(); ++i) draw_node(svg, i);
    svg.close();
  }

 private:
  static double top_of(std::size_t depth) { return static_cast<double>(depth) * kLevelHeight; }

  /// Links keep between two levels, so that none passes behind a node that it does not join.
  void draw_link(Svg& svg, std::size_t child, bool is_before) const {
    const SketchNode& node = sketch_.nodes[child];
    if (node.depth == 0) return;
    const std::string_view changed = is_before ? color::kVermilion : color::kGreen;
    svg.add("line", {{"x1", centers_[node.parent]},
                     {"y1", top_of(node.depth - 1) + kNodeHeight - 4},
                     {"x2", centers_[child]},
                     {"y2", top_of(node.depth) + 4},
                     {"stroke", node.relinked ? changed : color::kMuted},
                     {"stroke-width", node.relinked ? 3.5 : 1.25},
                     {"stroke-dasharray", node.relinked && is_before ? "5 3" : "none"}});
  }

  void draw_node(Svg& svg, std::size_t index) const {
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
    svg.text(centers_[index], top_of(node.depth) + kNodeHeight / 2 + 4.5, node.label,
             {{"fill", is_key && !node.is_high ? color::kCard : color::kInk}});
  }

  const Sketch& sketch_;
  std::vector<double> centers_;
  double width_ = 0;
  double cut_ = 0;
};

void draw_cut_line(Svg& svg, double x, double from, double to) {
  svg.add("line", {{"x1", x},
                   {"y1", from},
                   {"x2", x},
                   {"y2", to},
                   {"stroke", color::kMuted},
                   {"stroke-dasharray", "1 4"},
                   {"stroke-linecap", "round"}});
}

std::string side_caption(std::string_view relation, tree::Key target, const Sketch& side) {
  return fmt::format("{} {} {}", side.keys == 0 ? "No keys" : counted(side.keys, "key"), relation,
                     target);
}

}  // namespace

std::string draw_split(const tree::Tree& tree, tree::Key target, const tree::Split& split) {
  const notation::SplitSketch sketches = notation::sketch_split(tree, target, split);
  const PlacedTree before(sketches.before);
  const PlacedTree low(sketches.low);
  const PlacedTree high(sketches.high);
  const std::string low_caption = side_caption("≤", target, sketches.low);
  const std::string high_caption = side_caption(">", target, sketches.high);

  // One line at the target runs through both halves of the picture.
  const double side_margin = 2 * kCutMargin;
  const double heading_room = 64;
  const double cut = std::max({before.cut(), low.width() + side_margin,
                               1.14 * text_width(low_caption) + side_margin + heading_room});
  const double width = cut + std::max({before.width() - before.cut(), high.width() + side_margin,
                                       1.14 * text_width(high_caption) + side_margin});
  const double rule = kCaptionHeight + before.height() + 20;
  const double after_top = rule + 12 + kCaptionHeight;
  const double height = after_top + std::max(low.height(), high.height()) + 4;

  Svg svg(width, height, fmt::format("A search tree split at {}", target),
          fmt::format("{}, {} on the path, {}", counted(sketches.before.keys, "key"),
                      counted(sketches.path_length, "node"),
                      counted(split.relinked.size(), "link changes", "links change")));
  draw_cut_line(svg, cut, 4, height);
  svg.text(0, 14, "Before", {{"font-weight", "600"}});
  before.draw(svg, cut - before.cut(), kCaptionHeight, true);

  svg.add("line",
          {{"x1", 0.0}, {"y1", rule}, {"x2", width}, {"y2", rule}, {"stroke", color::kRule}});
  svg.text(0, rule + 26, "After", {{"font-weight", "600"}});
  svg.text(cut - side_margin, rule + 26, low_caption, {{"text-anchor", "end"}});
  svg.text(cut + side_margin, rule + 26, high_caption);
  low.draw(svg, cut - side_margin - low.width(), after_top, false);
  high.draw(svg, cut + side_margin, after_top, false);

  svg.legend({{color::kBlue, "≤ the target"},
              {color::kOrange, "> the target"},
              {color::kVermilion, "link cut (dashed)"},
              {color::kGreen, "link made (thick)"}});
  return svg.finish();
}

}  // namespace quintet::picture
