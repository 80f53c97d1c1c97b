#pragma once

#include "quintet/detail/require_cxx20.hpp"

#ifdef __cpp_concepts

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "quintet/error.hpp"

namespace quintet::tree {

/// The roots of the two trees that a split leaves. Either may be null.
template <class Node>
struct Roots {
  Node* low = nullptr;   ///< Keys up to and including the target.
  Node* high = nullptr;  ///< Keys above it.
};

namespace detail {

/// `a < b`, by value even where one integer is signed and the other is not.
template <class A, class B>
constexpr bool is_less(const A& a, const B& b) {
  if constexpr (std::integral<A> && std::integral<B>) {
    return std::cmp_less(+a, +b);
  } else {
    return a < b;
  }
}

}  // namespace detail

/// Splits a search tree of your own nodes in place, given the members that hold a node's key and
/// children. A child that lands on its parent's side keeps that parent.
/// Requires: the tree is in search order under `<`, and `target < key` does not throw.
/// Cost: O(height) time. Nothing is allocated and nothing recurses.
template <class Node, class Target, class KeyMember, class ChildMember>
constexpr Roots<Node> split(Node* root, const Target& target, KeyMember key, ChildMember left,
                            ChildMember right) {
  Roots<Node> roots;
  // The one link of each side that is still open: the next node of that side hangs there.
  Node** low_link = &roots.low;
  Node** high_link = &roots.high;
  for (Node* node = root; node != nullptr;) {
    if (detail::is_less(target, node->*key)) {
      *high_link = node;
      high_link = &(node->*left);
      node = *high_link;
    } else {
      *low_link = node;
      low_link = &(node->*right);
      node = *low_link;
    }
  }
  *low_link = nullptr;
  *high_link = nullptr;
  return roots;
}

/// The same, for nodes whose members are named `val`, `left` and `right`, as in the contest.
template <class Node, class Target>
constexpr Roots<Node> split(Node* root, const Target& target) {
  return tree::split(root, target, &Node::val, &Node::left, &Node::right);
}

using Key = std::int64_t;

/// A tree row by row, as the contest writes it: each node's two children, with nothing for none.
using LevelOrder = std::vector<std::optional<Key>>;

enum class Side { left, right };

/// A child link that a split changed.
struct Relink {
  Key parent = 0;
  Side side = Side::left;
  std::optional<Key> old_child{};
  std::optional<Key> new_child{};

  friend bool operator==(const Relink&, const Relink&) = default;
};

struct Split;

/// An unchanging search tree with distinct keys. Copies, and the two sides of a split, share
/// nodes. No operation recurses, so a tree may be as deep as it is large.
class Tree {
 public:
  struct Node {
    Key key = 0;
    const Node* left = nullptr;
    const Node* right = nullptr;
  };

  Tree() = default;

  /// The tree with this level order. Trailing gaps are allowed.
  /// Throws: InputError if a key is out of search order, is repeated, or has no parent.
  /// Cost: O(entries) time and memory.
  explicit Tree(std::span<const std::optional<Key>> level_order);

  /// Null for the empty tree. Nodes live as long as the tree does.
  [[nodiscard]] const Node* root() const { return blocks_.empty() ? nullptr : root_; }

  /// The level order, without trailing gaps.
  /// Cost: O(nodes) time and memory.
  [[nodiscard]] LevelOrder level_order() const;

 private:
  friend Split split(const Tree& tree, Key target);

  const Node* root_ = nullptr;
  std::vector<std::shared_ptr<const std::vector<Node>>> blocks_;
};

struct Split {
  Tree low;                      ///< Keys up to and including the target.
  Tree high;                     ///< Keys above it.
  std::vector<Relink> relinked;  ///< From the root down.
};

/// Splits `tree`, which stays as it is: only the nodes on the path to `target` are copied.
/// Cost: O(height) time and memory, and a step for each earlier split that `tree` came from.
inline Split split(const Tree& tree, Key target) {
  using Node = Tree::Node;
  struct Draft {
    const Node* original;
    Key val;
    Draft* left = nullptr;
    Draft* right = nullptr;
  };
  const auto onward = [target](auto& node, Key key) -> auto& {
    return key > target ? node.left : node.right;
  };

  std::vector<Draft> path;
  for (const Node* node = tree.root(); node != nullptr; node = onward(*node, node->key)) {
    path.push_back({node, node->key});
  }
  if (path.empty()) return {};
  for (std::size_t i = 1; i < path.size(); ++i) onward(path[i - 1], path[i - 1].val) = &path[i];
  const Roots<Draft> roots = split(path.data(), target);

  const auto copies = std::make_shared<std::vector<Node>>(path.size());
  const auto copy_of = [&](const Draft* draft) {
    return draft != nullptr ? &(*copies)[draft - path.data()] : nullptr;
  };
  Split result{tree, tree, {}};
  for (const Draft& draft : path) {
    Node& copy = *copy_of(&draft) = *draft.original;
    const Draft* new_child = onward(draft, draft.val);
    const Node* old_child = std::exchange(onward(copy, copy.key), copy_of(new_child));
    if (old_child == (new_child != nullptr ? new_child->original : nullptr)) continue;
    Relink& link = result.relinked.emplace_back();
    link.parent = copy.key;
    link.side = copy.key > target ? Side::left : Side::right;
    if (old_child != nullptr) link.old_child = old_child->key;
    if (new_child != nullptr) link.new_child = new_child->val;
  }
  result.low.root_ = copy_of(roots.low);
  result.high.root_ = copy_of(roots.high);
  result.low.blocks_.push_back(copies);
  result.high.blocks_.push_back(copies);
  return result;
}

namespace detail {

/// A child link that awaits its entry, and the nearest ancestors that bound that entry's key.
struct OpenLink {
  const Tree::Node** link;
  const Tree::Node* floor;
  const Tree::Node* ceiling;
};

[[noreturn]] inline void reject_key(Key key, std::size_t index, const std::string& problem) {
  throw InputError("key " + std::to_string(key) + " at index " + std::to_string(index) + " " +
                   problem);
}

inline void check_bounds(Key key, std::size_t index, const OpenLink& place) {
  const bool too_low = place.floor != nullptr && key <= place.floor->key;
  if (!too_low && (place.ceiling == nullptr || key < place.ceiling->key)) return;
  const Key bound = too_low ? place.floor->key : place.ceiling->key;
  if (key == bound) reject_key(key, index, "is repeated: the keys of a search tree must differ");
  reject_key(key, index,
             std::string("is out of search order: it lies in the ") + (too_low ? "right" : "left") +
                 " subtree of " + std::to_string(bound) + ", so it must be " +
                 (too_low ? "greater" : "smaller"));
}

}  // namespace detail

inline Tree::Tree(std::span<const std::optional<Key>> level_order) {
  std::size_t size = 0;
  for (const auto& entry : level_order) size += entry.has_value() ? 1 : 0;
  const auto nodes = std::make_shared<std::vector<Node>>();
  nodes->reserve(size);
  // Entry i of a level order fills the i-th link to have been opened.
  std::vector<detail::OpenLink> links{{&root_, nullptr, nullptr}};
  links.reserve(2 * size + 1);
  for (std::size_t index = 0; index < level_order.size(); ++index) {
    const std::optional<Key>& key = level_order[index];
    if (!key) continue;
    if (index >= links.size()) {
      detail::reject_key(*key, index, "has no parent: a null has no children, so list none for it");
    }
    const detail::OpenLink place = links[index];
    detail::check_bounds(*key, index, place);
    Node& node = nodes->emplace_back(Node{*key});
    *place.link = &node;
    links.push_back({&node.left, place.floor, &node});
    links.push_back({&node.right, &node, place.ceiling});
  }
  blocks_.push_back(nodes);
}

inline LevelOrder Tree::level_order() const {
  LevelOrder entries;
  std::vector<const Node*> queue{root()};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Node* node = queue[i];
    if (node == nullptr) continue;
    entries.resize(i);
    entries.emplace_back(node->key);
    queue.push_back(node->left);
    queue.push_back(node->right);
  }
  return entries;
}

}  // namespace quintet::tree

#endif
