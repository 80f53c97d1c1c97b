#pragma once

// Removing elements, and mending the nodes that are left too empty. Nothing here throws.

#include <algorithm>
#include <cstddef>

#include "quintet/detail/btree/search.hpp"

namespace quintet::detail::btree {

/// Merges two neighbours if they fit in `left`, and returns true. Otherwise sees that both are
/// half full. The parents' entries are the caller's to update.
template <class L, class Kind>
bool merge_or_balance(Tree<L>& tree, Kind& left, Kind& right) noexcept {
  const unsigned total = left.count + right.count;
  if (total <= Kind::kCapacity) {
    btree::share(left, right, total);
    tree.drop(right);
    return true;
  }
  if (std::min(left.count, right.count) < Kind::kHalf) btree::share(left, right, total / 2);
  return false;
}

/// If a child of `level` is under half full and has a sibling, merges or balances the two.
template <class L>
void refill(Tree<L>& tree, Place<Inner<L>> place, unsigned level) noexcept {
  Inner<L>& parent = *place.node;
  unsigned index = place.index;
  btree::visit<L>(parent.children[index], level, [&]<class Kind>(Kind& child) {
    if (child.count >= Kind::kHalf || parent.count == 1) return;
    if (index + 1 == parent.count ||
        (index > 0 && parent.sizes[index - 1] < parent.sizes[index + 1])) {
      --index;
    }
    auto& left = *static_cast<Kind*>(parent.children[index]);
    auto& right = *static_cast<Kind*>(parent.children[index + 1]);
    btree::prefetch<sizeof(Kind)>(&child == &left ? &right : &left);
    if (btree::merge_or_balance(tree, left, right)) {
      btree::close_gap(parent, index + 1);
    } else {
      parent.set(index + 1, btree::entry_of(right));
    }
    parent.set(index, btree::entry_of(left));
  });
}

/// Removes the levels at the top that no longer earn their place.
template <class L>
void trim_root(Tree<L>& tree) noexcept {
  while (tree.height > 0 && tree.root->count <= 2) {
    auto& root = *static_cast<Inner<L>*>(tree.root);
    if (root.count == 2) {
      const unsigned half = tree.height == 1 ? Leaf<L>::kHalf : Inner<L>::kHalf;
      if (root.children[0]->count + root.children[1]->count > half) return;
      btree::refill(tree, {&root, 0}, tree.height - 1);
    }
    tree.root = root.children[0];
    --tree.height;
    tree.drop(root);
  }
}

/// Walks up the path: drops empty nodes, refills thin ones and renews first keys.
template <class L>
[[gnu::noinline]] void mend_upward(Tree<L>& tree, const Path<L>& path) noexcept {
  if (tree.size == 0) return tree.free_nodes();
  for (unsigned level = 0; level < tree.height; ++level) {
    const Place<Inner<L>> parent = path.parents[level];
    btree::visit<L>(parent.node->children[parent.index], level, [&](auto& child) {
      if (child.count == 0) {
        tree.drop(child);
        btree::close_gap(*parent.node, parent.index);
      } else {
        parent.node->set_first(parent.index, child.first());
        btree::refill(tree, parent, level);
      }
    });
  }
  btree::trim_root(tree);
}

/// Removes `count` slots of one leaf, from where the path ends. Their elements are already gone.
template <class L>
void remove_slots(Tree<L>& tree, const Path<L>& path, unsigned count = 1) noexcept {
  const auto [leaf, index] = path.end;
  btree::close_gap(*leaf, index, count);
  tree.size -= count;
  tree.note_change();
  for (unsigned level = 0; level < tree.height; ++level) {
    path.parents[level].node->sizes[path.parents[level].index] -= count;
  }
  const bool on_spine = leaf == tree.first || leaf == tree.last;
  if (leaf->count < (on_spine ? 1 : Leaf<L>::kHalf)) return btree::mend_upward(tree, path);
  for (unsigned level = 0; index == 0 && level < tree.height; ++level) {
    path.parents[level].node->set_first(path.parents[level].index, leaf->first());
    if (path.parents[level].index > 0) break;
  }
  if (tree.height == 1) btree::trim_root(tree);
}

template <class L>
void erase(Tree<L>& tree, const Path<L>& path) noexcept {
  L::destroy(tree.allocator, path.slot());
  btree::remove_slots(tree, path);
}

/// Erases, and returns the element that followed.
template <class L>
Cursor<L> erase_and_advance(Tree<L>& tree, const Path<L>& path) noexcept {
  if (path.end.node->count > Leaf<L>::kHalf) {
    btree::erase(tree, path);
    return path.cursor();
  }
  const std::size_t rank = btree::rank_of(tree, path);
  btree::erase(tree, path);
  return btree::cursor_at_rank(tree, rank);
}

/// Erases the elements of ranks `from` up to but not including `to`, a leaf at a time.
template <class L>
void erase_ranks(Tree<L>& tree, std::size_t from, std::size_t to) noexcept {
  if (from == 0 && to == tree.size) return tree.clear();
  while (from < to) {
    Path<L> path;
    btree::locate_rank(tree, from, path);
    const auto count = static_cast<unsigned>(
        std::min<std::size_t>(to - from, path.end.node->count - path.end.index));
    for (unsigned i = 0; i < count; ++i) L::destroy(tree.allocator, path.slot() + i);
    btree::remove_slots(tree, path, count);
    to -= count;
  }
}

/// Erases every element whose key is equivalent to `key`, and returns how many there were.
template <class L, class K>
std::size_t erase_equal(Tree<L>& tree, const K& key) {
  Path<L> path;
  if (!btree::locate(tree, key, path)) return 0;
  // Most runs of equal keys lie within one leaf, and need no second descent.
  auto& [leaf, index] = path.end;
  unsigned count = 1;
  for (; index > 0 && !tree.less(L::key(leaf->slots()[index - 1]), key); --index) ++count;
  if (index == 0 && leaf != tree.first) {
    const std::size_t from = btree::count_before(tree, btree::below(tree, key));
    const std::size_t to = btree::rank_of(tree, path) + count;
    btree::erase_ranks(tree, from, to);
    return to - from;
  }
  for (unsigned i = 0; i < count; ++i) L::destroy(tree.allocator, path.slot() + i);
  btree::remove_slots(tree, path, count);
  return count;
}

}  // namespace quintet::detail::btree
