#pragma once

// Descents from the root, by key and by rank. All of a change's comparisons happen here, before
// anything is changed.

#include <algorithm>
#include <cstddef>

#include "quintet/detail/btree/iterator.hpp"
#include "quintet/detail/btree/node_search.hpp"

namespace quintet::detail::btree {

/// The way from the root to a place in a leaf. In an empty tree the leaf is null.
template <class L>
struct Path {
  Place<Leaf<L>> end;
  Place<Inner<L>> parents[L::kMaxHeight];  ///< `parents[n]` holds the path's node of level n.

  [[nodiscard]] Node* node(unsigned level) const noexcept {
    return level == 0 ? static_cast<Node*>(end.node) : parents[level - 1].node;
  }
  [[nodiscard]] typename L::Slot* slot() const noexcept { return end.node->slots() + end.index; }
  [[nodiscard]] Cursor<L> cursor() const noexcept { return Cursor<L>::from(end); }

  /// A visitor for a descent that fills in `parents`.
  auto recorder() noexcept {
    return [this](unsigned level, Place<Inner<L>> parent) { parents[level] = parent; };
  }
};

struct IgnoreParents {
  void operator()(unsigned /*level*/, const auto& /*parent*/) const noexcept {}
};

/// The place just after the last key of which `is_before` holds, in that key's own leaf. So the
/// index is 0 only if it holds of no key.
template <class L, class Predicate, class Visitor = IgnoreParents>
Place<Leaf<L>> descend(const Tree<L>& tree, const Predicate& is_before, Visitor on_parent = {}) {
  Node* node = tree.root;
  if (node == nullptr) return {nullptr, 0};
  for (unsigned level = tree.height; level-- > 0;) {
    auto* inner = static_cast<Inner<L>*>(node);
    const unsigned index = is_before.search(*inner);
    on_parent(level, Place<Inner<L>>{inner, index});
    node = inner->children[index];
    if (level == 0) {
      btree::prefetch<sizeof(Leaf<L>)>(node);
    } else if (level == 1) {
      btree::prefetch<sizeof(inner->firsts) + sizeof(inner->children)>(node);
    }
  }
  auto* leaf = static_cast<Leaf<L>*>(node);
  const unsigned index = is_before.search(*leaf);
  return {leaf, index > 0 || is_before(L::key(leaf->slots()[0])) ? index + 1 : 0};
}

template <class L, class K>
Bound<L, K, false> below(const Tree<L>& tree, const K& key) {
  return {tree.less, key};
}

template <class L, class K>
Bound<L, K, true> up_to(const Tree<L>& tree, const K& key) {
  return {tree.less, key};
}

/// Given the end of a descent `up_to` the key, steps back onto the key if it is there.
template <class L, class K>
bool settle_on(const Tree<L>& tree, const K& key, Place<Leaf<L>>& place) {
  if (place.index == 0 || tree.less(L::key(place.node->slots()[place.index - 1]), key))
    return false;
  --place.index;
  return true;
}

/// Leads `path` to the key and returns true, or to where it belongs and returns false. Of equal
/// keys it finds the last.
template <class L, class K>
bool locate(const Tree<L>& tree, const K& key, Path<L>& path) {
  path.end = btree::descend(tree, btree::up_to(tree, key), path.recorder());
  return btree::settle_on(tree, key, path.end);
}

/// The child under which the element of this rank lies. Makes `rank` count from that child.
template <class L>
unsigned child_at_rank(const Inner<L>& inner, std::size_t& rank) noexcept {
  unsigned index = 0;
  while (rank >= inner.sizes[index]) rank -= inner.sizes[index++];
  return index;
}

/// The place of the element that has `rank` before it. Requires: `rank` < size.
template <class L, class Visitor = IgnoreParents>
Place<Leaf<L>> descend_to_rank(const Tree<L>& tree, std::size_t rank,
                               Visitor on_parent = {}) noexcept {
  Node* node = tree.root;
  for (unsigned level = tree.height; level-- > 0;) {
    auto* inner = static_cast<Inner<L>*>(node);
    if (level == 0) {
      btree::prefetch<sizeof(inner->children) + sizeof(inner->sizes)>(
          static_cast<const void*>(inner->children));
    }
    const unsigned index = btree::child_at_rank(*inner, rank);
    on_parent(level, Place<Inner<L>>{inner, index});
    node = inner->children[index];
  }
  auto* leaf = static_cast<Leaf<L>*>(node);
  // The slot's address depends on the leaf's `start`. That is nearly always 0, so both can be
  // fetched at once.
  btree::prefetch<1>(static_cast<const void*>(leaf->storage + rank));
  return {leaf, static_cast<unsigned>(rank)};
}

template <class L>
void locate_rank(const Tree<L>& tree, std::size_t rank, Path<L>& path) noexcept {
  path.end = btree::descend_to_rank(tree, rank, path.recorder());
}

enum class End { kFront, kBack };

/// Leads `path` to before the first element or after the last. Requires: the tree is not empty.
template <class L>
void locate_end(const Tree<L>& tree, End end, Path<L>& path) noexcept {
  Node* node = tree.root;
  for (unsigned level = tree.height; level-- > 0;) {
    auto* inner = static_cast<Inner<L>*>(node);
    path.parents[level] = {inner, end == End::kFront ? 0 : inner->count - 1};
    node = inner->children[path.parents[level].index];
  }
  path.end = {static_cast<Leaf<L>*>(node), end == End::kFront ? 0 : node->count};
}

template <class L>
const typename L::Key& first_key(const Tree<L>& tree) noexcept {
  return L::key(tree.first->slots()[0]);
}

template <class L>
const typename L::Key& last_key(const Tree<L>& tree) noexcept {
  return L::key(tree.last->slots()[tree.last->count - 1]);
}

/// As `locate`, but with no search for a key at or beyond either end, as in sorted loads and
/// queues.
template <class L>
bool locate_for_change(const Tree<L>& tree, const typename L::Key& key, Path<L>& path) {
  if (tree.size > 0 && !tree.less(key, btree::last_key(tree))) {
    btree::locate_end(tree, End::kBack, path);
    return btree::settle_on(tree, key, path.end);
  }
  if (tree.size > 0 && !tree.less(btree::first_key(tree), key)) {
    btree::locate_end(tree, End::kFront, path);
    return !tree.less(key, btree::first_key(tree));
  }
  return btree::locate(tree, key, path);
}

/// Leads `path` to where a new element with this key goes, which is after any equal keys. Where
/// keys are unique and this one is present, leads it there instead and returns false.
template <class L>
bool locate_for_insert(const Tree<L>& tree, const typename L::Key& key, Path<L>& path) {
  if constexpr (!L::kIsMulti) {
    return !btree::locate_for_change(tree, key, path);
  } else {
    if (tree.size > 0 && !tree.less(key, btree::last_key(tree))) {
      btree::locate_end(tree, End::kBack, path);
    } else {
      path.end = btree::descend(tree, btree::up_to(tree, key), path.recorder());
    }
    return true;
  }
}

/// Leads `path` to an element. Where keys are unique, nodes do not know their parents, so the way
/// is found by its key.
template <class L>
void locate_cursor(const Tree<L>& tree, Cursor<L> cursor, Path<L>& path) {
  if constexpr (L::kIsMulti) {
    NodeWithParent* node = cursor.leaf;
    for (unsigned level = 0; level < tree.height; ++level) {
      auto* parent = static_cast<Inner<L>*>(node->parent);
      Node** child = std::find(parent->children, parent->children + parent->count, node);
      path.parents[level] = {parent, static_cast<unsigned>(child - parent->children)};
      node = parent;
    }
  } else if (cursor.leaf == tree.first || cursor.leaf == tree.last) {
    btree::locate_end(tree, cursor.leaf == tree.first ? End::kFront : End::kBack, path);
  } else {
    btree::descend(tree, btree::up_to(tree, cursor.key()), path.recorder());
  }
  path.end = {cursor.leaf, static_cast<unsigned>(cursor.slot - cursor.leaf->slots())};
}

template <class L>
std::size_t rank_of(const Tree<L>& tree, const Path<L>& path) noexcept {
  std::size_t rank = path.end.index;
  for (unsigned level = 0; level < tree.height; ++level) {
    rank += path.parents[level].node->size_before(path.parents[level].index);
  }
  return rank;
}

template <class L>
std::size_t rank_of(const Tree<L>& tree, Cursor<L> cursor) {
  if (cursor == Cursor<L>::end(tree)) return tree.size;
  Path<L> path;
  btree::locate_cursor(tree, cursor, path);
  return btree::rank_of(tree, path);
}

/// The number of keys of which `is_before` holds.
template <class L, class Predicate>
std::size_t count_before(const Tree<L>& tree, const Predicate& is_before) {
  std::size_t count = 0;
  const auto add = [&](unsigned /*level*/, Place<Inner<L>> parent) {
    count += parent.node->size_before(parent.index);
  };
  const unsigned in_leaf = btree::descend(tree, is_before, add).index;
  return count + in_leaf;
}

template <class L>
Cursor<L> cursor_at_rank(const Tree<L>& tree, std::size_t rank) noexcept {
  if (rank >= tree.size) return Cursor<L>::end(tree);
  const auto [leaf, index] = btree::descend_to_rank(tree, rank);
  return Cursor<L>::at(leaf, index);
}

/// The element with this key, or the end. Where keys may repeat, it is the first such element.
template <class L, class K>
Cursor<L> find(const Tree<L>& tree, const K& key) {
  if constexpr (L::kIsMulti) {
    const auto first = Cursor<L>::from(btree::descend(tree, btree::below(tree, key)));
    return first.is_end() || tree.less(key, first.key()) ? Cursor<L>::end(tree) : first;
  } else {
    Place<Leaf<L>> place = btree::descend(tree, btree::up_to(tree, key));
    return btree::settle_on(tree, key, place) ? Cursor<L>::at(place.node, place.index)
                                              : Cursor<L>::end(tree);
  }
}

}  // namespace quintet::detail::btree
