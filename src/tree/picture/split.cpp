#include "tree/picture/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/picture/storyboard.hpp"
#include "common/text/text.hpp"
#include "tree/picture/placed_tree.hpp"

namespace quintet::picture {
namespace {

using notation::counted;
using notation::Sketch;
using notation::SketchNode;

constexpr double kCaptionHeight = 26;

/// The three trees around one line at the target, which runs through both halves of the picture.
struct SplitLayout {
  explicit SplitLayout(const notation::SplitSketch& sketches)
      : before(sketches.before),
        low(sketches.low),
        high(sketches.high),
        path_length(sketches.path_length),
        cut(std::max({before.cut(), low.width() + kCutMargin, kLeastSide})),
        width(cut +
              std::max({before.width() - before.cut(), high.width() + kCutMargin, kLeastSide})) {}

  static constexpr double kLeastSide = 64;

  PlacedTree before;
  PlacedTree low;
  PlacedTree high;
  std::size_t path_length;
  double cut;
  double width;
};

/// The most detailed layout that a phone can show, or else the least detailed one.
SplitLayout narrow_layout(const tree::Tree& tree, tree::Key target, const tree::Split& split) {
  constexpr std::array<notation::SketchDetail, 4> kDetails{
      {{50, 10, 4}, {0, 8, 3}, {0, 6, 2}, {0, 3, 1}}};
  constexpr std::size_t kMostKeysRetried = 100'000;
  for (std::size_t attempt = 0;;) {
    SplitLayout layout(notation::sketch_split(tree, target, split, kDetails.at(attempt)));
    if (layout.width <= kNarrowWidth + 40 || ++attempt == kDetails.size()) return layout;
    // Each attempt counts all the keys again.
    if (layout.before.sketch().keys > kMostKeysRetried) attempt = kDetails.size() - 1;
  }
}

/// The nodes of the path, from the root down.
std::vector<std::size_t> search_path(const Sketch& sketch) {
  std::vector<std::size_t> path;
  for (std::size_t node = 0; node < sketch.nodes.size(); ++node) {
    if (sketch.nodes[node].on_path) path.push_back(node);
  }
  std::ranges::sort(path, {}, [&](std::size_t node) { return sketch.nodes[node].depth; });
  return path;
}

/// Whether a node of a side's path is the one that `step` stands for in the tree before.
bool is_same_step(const SketchNode& node, const SketchNode& step) {
  return node.kind == step.kind &&
         (node.kind == SketchNode::Kind::kStretch || node.label == step.label);
}

/// The nodes that join a side at `step`, or all of them if it is null.
std::vector<std::size_t> joining_nodes(const Sketch& side, const SketchNode* step) {
  std::vector<std::size_t> nodes;
  for (std::size_t node = 0; node < side.nodes.size(); ++node) {
    std::size_t carrier = node;
    while (!side.nodes[carrier].on_path) carrier = side.nodes[carrier].parent;
    if (step == nullptr || is_same_step(side.nodes[carrier], *step)) nodes.push_back(node);
  }
  return nodes;
}

std::string split_sentence(const SketchNode& step, const Sketch& side, tree::Key target) {
  if (step.kind == SketchNode::Kind::kStretch)
    return "The middle of the path is dealt out in the same way.";
  const SketchNode& joined = *std::ranges::find_if(
      side.nodes, [&](const SketchNode& node) { return node.on_path && is_same_step(node, step); });
  std::string place = "as its root";
  if (const SketchNode& parent = side.nodes[joined.parent]; joined.depth > 0) {
    place =
        fmt::format("{} under {}", joined.relinked ? "by a new link" : "still",
                    parent.kind == SketchNode::Kind::kKey ? parent.label : "the node before it");
  }
  return fmt::format("{} {} {}, so it joins the {} tree with all on its {}, {}.", step.label,
                     step.is_high ? ">" : "≤", target, step.is_high ? "high" : "low",
                     step.is_high ? "right" : "left", place);
}

class SplitDrawing {
 public:
  SplitDrawing(const SplitLayout& layout, tree::Key target, std::size_t changed_links)
      : layout_(layout),
        target_(target),
        changes_(counted(changed_links, "link changes", "links change")),
        rule_(kCaptionHeight + layout.before.height() + 16),
        after_top_(rule_ + 8 + kCaptionHeight),
        height_(after_top_ + std::max(layout.low.height(), layout.high.height()) + 4),
        svg_(layout.width, height_, fmt::format("A search tree split at {}", target),
             fmt::format("{}, {} on the path, {}", counted(layout.before.sketch().keys, "key"),
                         counted(layout.path_length, "node"), changes_)) {
    svg_.add("path", {{"d", fmt::format("M{} {}V{}M{} {}V{}", number(layout.cut),
                                        kCaptionHeight - 6, number(rule_), number(layout.cut),
                                        number(after_top_ - 6), number(height_))},
                      {"stroke", color::kMuted},
                      {"stroke-dasharray", "1 4"},
                      {"stroke-linecap", "round"}});
    svg_.add("path", {{"d", fmt::format("M0 {}h{}", number(rule_), number(layout.width))},
                      {"stroke", color::kRule}});
    svg_.text(0, 12, "Before", {{"font-weight", "600"}});
    svg_.text(0, rule_ + 20, "After", {{"font-weight", "600"}});
    open_before();
    layout.before.draw(svg_, joining_nodes(layout.before.sketch(), nullptr), true);
    svg_.close();
    svg_.legend({{color::kBlue, side_text(layout.low, "≤")},
                 {color::kOrange, side_text(layout.high, ">")},
                 changed_link(true),
                 changed_link(false)});
  }

  std::string still(std::string_view title) {
    draw_sides(nullptr);
    return svg_.finish(title);
  }

  std::string page(const Request& request) {
    std::vector<Step> steps{
        {fmt::format("Only the path of a search for {} needs any work.", target_)}};
    const auto ring_id = [&](std::size_t back) {
      return fmt::format("ring{}", steps.size() - back);
    };
    for (const std::size_t node : search_path(layout_.before.sketch())) {
      const SketchNode& step = layout_.before.sketch().nodes[node];
      const std::string joined = fmt::format("joined{}", steps.size());
      svg_.open("g", {{"id", joined}, {"opacity", "0"}});
      draw_sides(&step);
      svg_.close();
      open_before();
      svg_.open("g", {{"id", ring_id(0)}, {"opacity", "0"}});
      layout_.before.draw_ring(svg_, node);
      svg_.close();
      svg_.close();
      std::vector changes{show(joined), show(ring_id(0))};
      if (steps.size() > 1) changes.push_back(hide(ring_id(1)));
      steps.push_back(
          {split_sentence(step, (step.is_high ? layout_.high : layout_.low).sketch(), target_),
           changes});
    }
    Step last{fmt::format("That leaves {} and {}, and {}.", side_text(layout_.low, "≤"),
                          side_text(layout_.high, ">"), changes_)};
    if (steps.size() > 1) last.changes.push_back(hide(ring_id(1)));
    steps.push_back(last);
    return stepping_page(svg_, steps, request);
  }

 private:
  [[nodiscard]] std::string side_text(const PlacedTree& side, std::string_view relation) const {
    return fmt::format("{} {} {}", counted(side.sketch().keys, "key"), relation, target_);
  }

  void open_before() {
    svg_.open("g",
              {{"transform", translation(layout_.cut - layout_.before.cut(), kCaptionHeight)}});
  }

  void draw_sides(const SketchNode* step) {
    for (const PlacedTree* const side : {&layout_.low, &layout_.high}) {
      const double offset = side == &layout_.low ? -kCutMargin - side->width() : kCutMargin;
      svg_.open("g", {{"transform", translation(layout_.cut + offset, after_top_)}});
      side->draw(svg_, joining_nodes(side->sketch(), step), false);
      svg_.close();
    }
  }

  const SplitLayout& layout_;
  tree::Key target_;
  std::string changes_;
  double rule_;
  double after_top_;
  double height_;
  Svg svg_;
};

}  // namespace

std::string draw_split(const tree::Tree& tree, tree::Key target, const tree::Split& split,
                       const Request& request) {
  const SplitLayout layout = narrow_layout(tree, target, split);
  SplitDrawing drawing(layout, target, split.relinked.size());
  return request.is_page() ? drawing.page(request) : drawing.still(request.title);
}

}  // namespace quintet::picture
