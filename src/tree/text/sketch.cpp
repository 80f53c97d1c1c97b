#include "tree/text/sketch.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

using TreeNode = tree::Tree::Node;

struct TreeExtent {
  std::size_t keys = 0;
  std::size_t levels = 0;
};

TreeExtent extent_of(const TreeNode* root) {
  TreeExtent extent;
  std::vector<std::pair<const TreeNode*, std::size_t>> waiting{{root, 1}};
  while (!waiting.empty()) {
    const auto [node, level] = waiting.back();
    waiting.pop_back();
    if (node == nullptr) continue;
    ++extent.keys;
    extent.levels = std::max(extent.levels, level);
    waiting.emplace_back(node->left, level + 1);
    waiting.emplace_back(node->right, level + 1);
  }
  return extent;
}

const TreeNode* toward(const TreeNode& node, tree::Key target) {
  return node.key > target ? node.left : node.right;
}

/// Sketches the tree before a split and both trees after it, so that all show the same keys. In
/// each of them the path's nodes are those on the way to the target.
class Sketcher {
 public:
  Sketcher(const tree::Tree& tree, tree::Key target, const tree::Split& split, SketchDetail detail)
      : target_(target), relinked_(split.relinked) {
    const TreeExtent extent = extent_of(tree.root());
    shortens_ = extent.keys > detail.keys || extent.levels > detail.levels;
    for (auto* node = tree.root(); node != nullptr; node = toward(*node, target)) {
      drawn_path_.push_back(node->key);
    }
    path_length_ = drawn_path_.size();
    if (path_length_ > detail.levels) {
      const auto kept = static_cast<std::ptrdiff_t>(detail.path_end);
      drawn_path_.erase(drawn_path_.begin() + kept, drawn_path_.end() - kept);
    }
  }

  [[nodiscard]] std::size_t path_length() const { return path_length_; }
  [[nodiscard]] bool shortens() const { return shortens_; }

  [[nodiscard]] Sketch sketch(const tree::Tree& tree) const {
    if (tree.root() == nullptr) return {};
    // Each draft is put beside its parent, which keeps the list in key order.
    std::list<Draft> drafts{{.source = tree.root(), .on_path = true}};
    std::vector<std::list<Draft>::iterator> queue{drafts.begin()};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const auto at = queue[i];
      const auto [left, right] = describe(*at);
      for (const TreeNode* child : {left, right}) {
        if (child == nullptr) continue;
        Draft draft{child, &*at, at->on_path && child == toward(*at->source, target_)};
        draft.node.depth = at->node.depth + 1;
        draft.node.relinked = draft.on_path && is_relinked(at->source->key);
        queue.push_back(drafts.insert(child == left ? at : std::next(at), draft));
      }
    }
    Sketch result{.nodes = {}, .keys = extent_of(tree.root()).keys};
    std::size_t index = 0;
    for (Draft& draft : drafts) draft.index = index++;
    for (Draft& draft : drafts) {
      draft.node.parent = draft.parent != nullptr ? draft.parent->index : draft.index;
      draft.node.on_path = draft.on_path;
      result.levels = std::max(result.levels, draft.node.depth + 1);
      result.nodes.push_back(std::move(draft.node));
    }
    return result;
  }

 private:
  struct Draft {
    const TreeNode* source = nullptr;
    const Draft* parent = nullptr;
    bool on_path = false;
    SketchNode node{};
    std::size_t index = 0;
  };
  using Children = std::pair<const TreeNode*, const TreeNode*>;

  [[nodiscard]] bool is_relinked(tree::Key parent) const {
    return std::ranges::find(relinked_, parent, &tree::Relink::parent) != relinked_.end();
  }

  [[nodiscard]] bool is_skipped(const TreeNode* path_node) const {
    return path_node != nullptr && std::ranges::count(drawn_path_, path_node->key) == 0;
  }

  /// Labels a draft, and returns the children to draw under it.
  Children describe(Draft& draft) const {
    const TreeNode& source = *draft.source;
    if (draft.on_path && is_skipped(&source)) return describe_stretch(draft);
    draft.node.is_high = source.key > target_;
    if (shortens_ && !draft.on_path && (source.left != nullptr || source.right != nullptr)) {
      draft.node.kind = SketchNode::Kind::kSubtree;
      draft.node.label = counted(extent_of(&source).keys, "key");
      return {};
    }
    draft.node.label = std::to_string(source.key);
    return {source.left, source.right};
  }

  /// Moves the draft's source on to the stretch's last node.
  Children describe_stretch(Draft& draft) const {
    const std::size_t keys = extent_of(draft.source).keys;
    while (is_skipped(toward(*draft.source, target_)))
      draft.source = toward(*draft.source, target_);
    const TreeNode* next = toward(*draft.source, target_);
    draft.node.kind = SketchNode::Kind::kStretch;
    draft.node.is_high = draft.source->key > target_;
    draft.node.label = "… " + counted(keys - extent_of(next).keys, "key") + " …";
    return draft.node.is_high ? Children(next, nullptr) : Children(nullptr, next);
  }

  tree::Key target_;
  const std::vector<tree::Relink>& relinked_;
  std::vector<tree::Key> drawn_path_;
  std::size_t path_length_ = 0;
  bool shortens_ = false;
};

}  // namespace

SplitSketch sketch_split(const tree::Tree& tree, tree::Key target, const tree::Split& split,
                         SketchDetail detail) {
  const Sketcher sketcher(tree, target, split, detail);
  return {sketcher.sketch(tree), sketcher.sketch(split.low), sketcher.sketch(split.high),
          sketcher.path_length(), sketcher.shortens()};
}

}  // namespace quintet::notation
