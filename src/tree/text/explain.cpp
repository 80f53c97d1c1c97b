#include "tree/text/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/core/utf8.hpp"
#include "common/text/encoding.hpp"
#include "tree/text/level_order.hpp"
#include "tree/text/sketch.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kWidestUprightTree = 96;
constexpr std::size_t kMostLinksListed = 14;
constexpr std::size_t kLinksListedAtEachEnd = 4;

/// Rows of characters that can be written in any order.
class TreeCanvas {
 public:
  explicit TreeCanvas(std::size_t rows) : rows_(rows) {}

  void put(std::size_t row, std::size_t column, std::string_view text) {
    std::u32string& cells = rows_[row];
    for (; !text.empty(); ++column) {
      if (cells.size() <= column) cells.resize(column + 1, U' ');
      cells[column] = take_character(text);
    }
  }

  [[nodiscard]] std::string lines() const {
    std::string text;
    for (const std::u32string& cells : rows_) {
      text += "  ";
      for (const char32_t cell : cells) append_character(text, cell);
      text += '\n';
    }
    return text;
  }

 private:
  std::vector<std::u32string> rows_;
};

struct LinkStrokes {
  std::string_view across, along, down_right, down_left, up_right;
};

LinkStrokes strokes_to(const SketchNode& child) {
  return child.relinked ? LinkStrokes{"═", "║", "╔", "╗", "╚"}
                        : LinkStrokes{"─", "│", "┌", "┐", "└"};
}

std::string tree_label(const SketchNode& node) {
  return node.kind == SketchNode::Kind::kSubtree ? "(" + node.label + ")" : node.label;
}

/// The column at which each label starts in an upright drawing, and last the column after all.
std::vector<std::size_t> label_columns(const Sketch& sketch) {
  std::vector<std::size_t> columns{0};
  for (const SketchNode& node : sketch.nodes) {
    columns.push_back(columns.back() + character_count(tree_label(node)) + 1);
  }
  return columns;
}

/// A row for each level.
std::string draw_upright(const Sketch& sketch) {
  const std::vector<std::size_t> starts = label_columns(sketch);
  TreeCanvas canvas(sketch.levels);
  for (std::size_t i = 0; i < sketch.nodes.size(); ++i) {
    const SketchNode& node = sketch.nodes[i];
    canvas.put(node.depth, starts[i], tree_label(node));
    if (node.depth == 0) continue;
    const LinkStrokes strokes = strokes_to(node);
    const std::size_t middle = (starts[i] + starts[i + 1] - 2) / 2;
    const bool is_left = i < node.parent;
    const std::size_t from = is_left ? middle : starts[node.parent + 1] - 1;
    const std::size_t to = is_left ? starts[node.parent] : middle;
    for (std::size_t at = from; at < to; ++at) canvas.put(node.depth - 1, at, strokes.across);
    canvas.put(node.depth - 1, middle, is_left ? strokes.down_right : strokes.down_left);
  }
  return canvas.lines();
}

/// A row for each node, the smallest key first, for a tree too wide to stand upright.
std::string draw_sideways(const Sketch& sketch) {
  TreeCanvas canvas(sketch.nodes.size());
  for (std::size_t i = 0; i < sketch.nodes.size(); ++i) {
    const SketchNode& node = sketch.nodes[i];
    canvas.put(i, 3 * node.depth, tree_label(node));
    if (node.depth == 0) continue;
    const LinkStrokes strokes = strokes_to(node);
    const std::size_t column = 3 * (node.depth - 1);
    for (std::size_t row = std::min(i, node.parent) + 1; row < std::max(i, node.parent); ++row) {
      canvas.put(row, column, strokes.along);
    }
    canvas.put(i, column, i < node.parent ? strokes.down_right : strokes.up_right);
    canvas.put(i, column + 1, strokes.across);
  }
  return canvas.lines();
}

std::string list_links(const std::vector<tree::Relink>& links) {
  if (links.empty()) return "No link changes: every key lies on one side.\n";
  std::string text =
      fmt::format("{} (drawn double):\n", counted(links.size(), "link changes", "links change"));
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (links.size() > kMostLinksListed && i == kLinksListedAtEachEnd) {
      const std::size_t skipped = links.size() - 2 * kLinksListedAtEachEnd;
      text += fmt::format("  … {} (--json lists them all)\n", counted(skipped, "more link"));
      i += skipped;
    }
    const tree::Relink& link = links[i];
    text += fmt::format("  {}.{}: {} → {}\n", link.parent, side_name(link.side),
                        key_text(link.old_child), key_text(link.new_child));
  }
  return text;
}

}  // namespace

std::string explain_split(const tree::Tree& tree, tree::Key target, const tree::Split& split) {
  if (tree.root() == nullptr) return "\nThe tree is empty, and so are both sides.\n";
  const SplitSketch sketches = sketch_split(tree, target, split);
  const bool upright = label_columns(sketches.before).back() <= kWidestUprightTree;
  const auto section = [&](const std::string& heading, const Sketch& sketch) {
    if (sketch.keys == 0) return fmt::format("\n{}: empty\n", heading);
    return fmt::format("\n{} ({}):\n{}", heading, counted(sketch.keys, "key"),
                       upright ? draw_upright(sketch) : draw_sideways(sketch));
  };
  return fmt::format(
      "\nOnly the path of a search for {0} needs any work, and it has {1}.\n"
      "Walk down it. A node up to {0} joins the low tree with all on its left, and a\n"
      "larger one joins the high tree with all on its right. Each hangs under the node\n"
      "that joined its tree before it.\n"
      "{2}{3}{4}{5}{6}\n{7}",
      target, counted(sketches.path_length, "node"),
      sketches.shortened ? "To keep this short, most keys are counted instead of drawn.\n" : "",
      upright ? "" : "The trees are drawn sideways, with left children above.\n",
      section("Before", sketches.before), section(fmt::format("After, ≤ {}", target), sketches.low),
      section(fmt::format("After, > {}", target), sketches.high), list_links(split.relinked));
}

}  // namespace quintet::notation
