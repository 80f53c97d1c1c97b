#pragma once

// Adding an element or a subtree, and splitting the nodes that overflow.

#include <cstddef>

#include "quintet/detail/btree/search.hpp"

namespace quintet::detail::btree {

/// The inner nodes that `add_child` takes to add a node of `level` beside the path.
template <class L>
unsigned inners_to_add_child(unsigned height, const Path<L>& path, unsigned level) noexcept {
  unsigned top = level;
  while (top < height && path.parents[top].node->count == Inner<L>::kCapacity) ++top;
  return top - level + (top == height ? 1 : 0);
}

/// Makes `entry` the right-hand neighbour of the path's node of `level`. The sizes higher up must
/// already count it. The path is of no use afterwards.
template <class L>
void add_child(Tree<L>& tree, const Path<L>& path, unsigned level, Entry<L> left, Entry<L> entry,
               SpareNodes<L>& spare) noexcept {
  for (; level < tree.height; ++level) {
    const auto [parent, index] = path.parents[level];
    parent->set(index, left);
    if (parent->count < Inner<L>::kCapacity) {
      btree::open_gap(*parent, index + 1);
      parent->set(index + 1, entry);
      return;
    }
    Inner<L>& right = spare.take_inner();
    const auto gap = btree::share_around_gap(*parent, right, index + 1, Inner<L>::kHalf + 1);
    gap.node->set(gap.index, entry);
    std::construct_at(&left, btree::entry_of(*parent));
    std::construct_at(&entry, btree::entry_of(right));
  }
  Inner<L>& root = spare.take_inner();
  root.count = 2;
  root.set(0, left);
  root.set(1, entry);
  tree.root = &root;
  ++tree.height;
}

/// Tells the left spine of a new first key.
template <class L>
void refresh_left_spine(Tree<L>& tree) noexcept {
  Node* node = tree.root;
  for (unsigned level = tree.height; level > 0; --level) {
    auto* inner = static_cast<Inner<L>*>(node);
    inner->set_first(0, tree.first->first());
    node = inner->children[0];
  }
}

template <class L>
void count_new_element(Tree<L>& tree, const Path<L>& path) noexcept {
  for (unsigned level = 0; level < tree.height; ++level) {
    ++path.parents[level].node->sizes[path.parents[level].index];
  }
  ++tree.size;
}

/// The index of a sibling with room enough to be worth sharing with, or else the leaf's own.
/// Sharing before splitting raises the mean fill from 69% to over 80%.
template <class L>
unsigned roomy_sibling(Place<Inner<L>> parent) noexcept {
  const auto [node, index] = parent;
  const unsigned left = index > 0 ? index - 1 : index;
  const unsigned right = index + 1 < node->count ? index + 1 : index;
  const unsigned emptier = node->sizes[left] < node->sizes[right] ? left : right;
  constexpr unsigned kRoom = std::max(Leaf<L>::kCapacity / 10, 1U);
  return node->sizes[emptier] + kRoom <= Leaf<L>::kCapacity ? emptier : index;
}

template <class L>
Place<Leaf<L>> insert_by_sharing(const Path<L>& path, unsigned sibling,
                                 typename L::Slot* element) noexcept {
  const auto [parent, own] = path.parents[0];
  const unsigned index = std::min(own, sibling);
  auto& left = *static_cast<Leaf<L>*>(parent->children[index]);
  auto& right = *static_cast<Leaf<L>*>(parent->children[index + 1]);
  btree::prefetch<sizeof(Leaf<L>)>(parent->children[sibling]);
  const unsigned position = path.end.index + (sibling < own ? left.count : 0);
  const auto gap =
      btree::share_around_gap(left, right, position, (left.count + right.count + 1) / 2);
  L::relocate(gap.node->slots() + gap.index, element);
  parent->set(index, btree::entry_of(left));
  parent->set(index + 1, btree::entry_of(right));
  return gap;
}

template <class L>
Place<Leaf<L>> insert_by_splitting(Tree<L>& tree, const Path<L>& path, typename L::Slot* element,
                                   SpareNodes<L>& spare) noexcept {
  const auto [left, index] = path.end;
  // At either end of the tree the new element gets a leaf to itself, so sorted loads fill leaves.
  const bool at_back = left == tree.last && index == left->count;
  const unsigned wanted = at_back ? index : index == 0 ? 1 : Leaf<L>::kHalf + 1;
  Leaf<L>& right = spare.take_leaf();
  tree.link(left, right);
  const auto gap = btree::share_around_gap(*left, right, index, wanted);
  L::relocate(gap.node->slots() + gap.index, element);
  btree::add_child(tree, path, 0, btree::entry_of(*left), btree::entry_of(right), spare);
  return gap;
}

template <class L, class Make>
[[gnu::noinline]] Place<Leaf<L>> insert_without_room(Tree<L>& tree, const Path<L>& path,
                                                     Make make) {
  SpareNodes<L> spare(tree);
  Staging<L> element;
  if (tree.size == 0) {
    spare.reserve(1, 0);
    make(element.get());
    Leaf<L>& leaf = spare.take_leaf();
    L::relocate(leaf.slots(), element.get());
    leaf.count = 1;
    tree.link(nullptr, leaf);
    tree.root = &leaf;
    tree.size = 1;
    return {&leaf, 0};
  }
  const unsigned sibling = tree.height > 0 ? btree::roomy_sibling(path.parents[0]) : 0;
  const bool shares = tree.height > 0 && sibling != path.parents[0].index;
  if (!shares) spare.reserve(1, btree::inners_to_add_child(tree.height, path, 0));
  make(element.get());
  btree::count_new_element(tree, path);
  return shares ? btree::insert_by_sharing(path, sibling, element.get())
                : btree::insert_by_splitting(tree, path, element.get(), spare);
}

/// Inserts, where the path ends, the element that `make(slot)` constructs. `make` runs after every
/// allocation and before any change: if anything throws, the tree is as it was, and `make` may
/// read the tree's own elements.
template <class L, class Make>
Cursor<L> insert(Tree<L>& tree, const Path<L>& path, Make make) {
  Place<Leaf<L>> place = path.end;
  if (place.node != nullptr && place.node->count < Leaf<L>::kCapacity) [[likely]] {
    Staging<L> element;
    make(element.get());
    btree::open_gap(*place.node, place.index);
    L::relocate(path.slot(), element.get());
    btree::count_new_element(tree, path);
  } else {
    place = btree::insert_without_room(tree, path, make);
  }
  tree.note_change();
  if (path.end.index == 0) btree::refresh_left_spine(tree);
  return Cursor<L>::at(place.node, place.index);
}

}  // namespace quintet::detail::btree
