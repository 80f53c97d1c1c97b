#pragma once

// Cutting a tree in two and joining two into one, in a constant time for each level. Each function
// allocates all that it needs before it changes anything.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "quintet/detail/btree/erase.hpp"
#include "quintet/detail/btree/insert.hpp"

namespace quintet::detail::btree {

/// Moves all that follows the path's end to the empty tree `rest`. The path is as `descend` leaves
/// it: its index in the leaf is 0 only at the very front.
template <class L>
void cut(Tree<L>& tree, const Path<L>& path, Tree<L>& rest, SpareNodes<L>& spare) {
  const auto [leaf, index] = path.end;
  if (index == 0) return rest.take_nodes(tree);
  if (leaf == tree.last && index == leaf->count) return;
  if (leaf->next != nullptr) btree::prefetch<1>(leaf->next);
  spare.reserve(1, tree.height);

  // What has been cut off so far: one node of the level below, holding `moved` elements.
  Node* piece = nullptr;
  std::size_t moved = leaf->count - index;
  if (moved > 0) {
    Leaf<L>& right = spare.take_leaf();
    tree.link(leaf, right);
    btree::share(*leaf, right, index);
    piece = &right;
  }
  rest.first = std::exchange(leaf->next, nullptr);
  rest.first->previous = nullptr;
  rest.last = std::exchange(tree.last, leaf);

  for (unsigned level = 0; level < tree.height; ++level) {
    const auto [left, child] = path.parents[level];
    left->sizes[child] -= moved;
    const unsigned following = left->count - child - 1;
    if (piece == nullptr && following == 0) continue;
    Inner<L>& right = spare.take_inner();
    if (piece != nullptr) right.set(right.count++, {rest.first->first(), piece, moved});
    right.move_entries(right.count, *left, child + 1, following);
    right.count += following;
    left->count -= following;
    piece = &right;
    moved = right.size();
  }
  rest.root = piece;
  rest.height = tree.height;
  rest.size = moved;
  tree.size -= moved;
  tree.note_change();
  rest.note_change();
  btree::trim_root(tree);
  btree::trim_root(rest);
}

/// Keeps the first `count` elements and moves the others to the empty tree `rest`.
template <class L>
void cut_at_rank(Tree<L>& tree, std::size_t count, Tree<L>& rest, SpareNodes<L>& spare) {
  if (count >= tree.size) return;
  if (count == 0) return rest.take_nodes(tree);
  Path<L> path;
  btree::locate_rank(tree, count - 1, path);
  btree::prefetch<sizeof(Leaf<L>)>(path.end.node);
  ++path.end.index;
  btree::cut(tree, path, rest, spare);
}

/// Refills the nodes on the way to an element, however empty they are. Going down gives each a
/// sibling to draw on; that can cost its parent an entry, which the way up makes good.
template <class L>
void mend_path_to_rank(Tree<L>& tree, std::size_t rank) noexcept {
  Path<L> path;
  Node* node = tree.root;
  for (unsigned level = tree.height; level-- > 0;) {
    auto* inner = static_cast<Inner<L>*>(node);
    std::size_t scratch = rank;
    btree::refill(tree, {inner, btree::child_at_rank(*inner, scratch)}, level);
    path.parents[level] = {inner, btree::child_at_rank(*inner, rank)};
    node = inner->children[path.parents[level].index];
  }
  btree::mend_upward(tree, path);
}

/// The two spines that meet in a join.
template <class L>
struct Seam {
  Path<L> left;
  Path<L> right;
  unsigned top;  ///< The level of the lower root.

  /// Whether zipping will leave one node at the top level.
  [[nodiscard]] bool will_close() const noexcept {
    bool merges = left.node(0)->count + right.node(0)->count <= Leaf<L>::kCapacity;
    for (unsigned level = 1; level <= top; ++level) {
      const unsigned total = left.node(level)->count + right.node(level)->count;
      merges = total - (merges ? 1 : 0) <= Inner<L>::kCapacity;
    }
    return merges;
  }

  /// Merges or balances the facing nodes from the leaves up. Returns whether a merged node is still
  /// under half full; every such node lies on the way to the left tree's last element.
  bool zip(Tree<L>& tree) const noexcept {
    bool thin = false;
    for (unsigned level = 0; level <= top; ++level) {
      btree::visit<L>(left.node(level), level, [&]<class Kind>(Kind& low) {
        auto& high = *static_cast<Kind*>(right.node(level));
        const bool merged = btree::merge_or_balance(tree, low, high);
        thin = thin || low.count < Kind::kHalf;
        if (level == top) return;
        left.parents[level].node->set(left.parents[level].index, btree::entry_of(low));
        if (merged) {
          btree::close_gap(*right.parents[level].node, 0);
        } else {
          right.parents[level].node->set(0, btree::entry_of(high));
        }
      });
    }
    return thin;
  }

  [[nodiscard]] Entry<L> top_entry(const Path<L>& side) const noexcept {
    return btree::visit<L>(side.node(top), top, [](auto& node) { return btree::entry_of(node); });
  }
};

/// Moves all of `other`, whose keys are greater, to the end of `tree`.
template <class L>
void append(Tree<L>& tree, Tree<L>& other, SpareNodes<L>& spare) {
  if (other.size == 0) return;
  if (tree.size == 0) return tree.take_nodes(other);
  Seam<L> seam;
  btree::locate_end(tree, End::kBack, seam.left);
  btree::locate_end(other, End::kFront, seam.right);
  seam.top = std::min(tree.height, other.height);
  const unsigned height = std::max(tree.height, other.height);
  const bool left_is_taller = tree.height == height;
  const Path<L>& host = left_is_taller ? seam.left : seam.right;
  const bool closes = seam.will_close();
  if (!closes) spare.reserve(0, btree::inners_to_add_child(height, host, seam.top));

  const std::size_t left_size = tree.size;
  const Nodes<L> added = std::exchange(other.nodes(), {});
  tree.last->next = added.first;
  added.first->previous = tree.last;
  tree.nodes() = {left_is_taller ? tree.root : added.root,
                  tree.first,
                  added.last,
                  left_size + added.size,
                  height,
                  tree.changes};
  tree.note_change();
  ChangeCount::retire(added.changes);
  for (unsigned level = seam.top; level < height; ++level) {
    const auto [parent, index] = host.parents[level];
    parent->sizes[index] += left_is_taller ? added.size : left_size;
  }

  const bool thin = seam.zip(tree);
  if (!closes) {
    btree::add_child(tree, host, seam.top, seam.top_entry(seam.left), seam.top_entry(seam.right),
                     spare);
  } else if (seam.top < height) {
    host.parents[seam.top].node->set(host.parents[seam.top].index, seam.top_entry(seam.left));
  }
  if (!left_is_taller) btree::refresh_left_spine(tree);
  if (thin) btree::mend_path_to_rank(tree, left_size - 1);
  btree::trim_root(tree);
}

/// Moves all of `other` to the given end of `tree`. Requires: the allocators are equal.
template <class L>
void join(Tree<L>& tree, End end, Tree<L>& other) {
  SpareNodes<L> spare(tree);
  if (end == End::kBack) return btree::append(tree, other, spare);
  btree::append(other, tree, spare);
  tree.take_nodes(other);
}

/// The end of `tree` beyond which all of `other` lies, or nothing if their ranges overlap.
template <class L>
std::optional<End> end_to_join(const Tree<L>& tree, const Tree<L>& other) {
  if (tree.size == 0 || other.size == 0) return End::kBack;
  if (&tree == &other) return std::nullopt;
  if (tree.may_precede(btree::last_key(tree), btree::first_key(other))) return End::kBack;
  if (tree.may_precede(btree::last_key(other), btree::first_key(tree))) return End::kFront;
  return std::nullopt;
}

/// Moves the elements of ranks `from` up to but not including `to` to the empty tree `middle`.
template <class L>
void cut_out(Tree<L>& tree, std::size_t from, std::size_t to, Tree<L>& middle) {
  if (from >= to) return;
  Tree<L> tail(tree.less, tree.allocator);
  SpareNodes<L> spare(tree);
  spare.reserve(2, 3 * tree.height + 1);
  btree::cut_at_rank(tree, to, tail, spare);
  btree::cut_at_rank(tree, from, middle, spare);
  btree::append(tree, tail, spare);
}

}  // namespace quintet::detail::btree
