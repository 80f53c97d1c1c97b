#pragma once

// Building a tree of full nodes from elements in order, in linear time.

#include <cstddef>
#include <utility>

#include "quintet/detail/btree/search.hpp"

namespace quintet::detail::btree {

template <class L>
class Builder {
 public:
  /// Builds with the comparator and allocator of `model`.
  explicit Builder(const Tree<L>& model) : tree_(model.less, model.allocator), spare_(tree_) {}

  /// Allocates the nodes for `size` elements, after which neither `push` nor `finish` does.
  void reserve(std::size_t size) {
    const std::size_t leaves = groups(size, Leaf<L>::kCapacity);
    spare_.reserve(leaves, inners_over(leaves));
  }

  /// Whether `key` may be pushed next.
  [[nodiscard]] bool accepts(const typename L::Key& key) const {
    return tree_.size == 0 || tree_.less(btree::last_key(tree_), key);
  }

  [[nodiscard]] bool repeats(const typename L::Key& key) const {
    return !tree_.less(key, btree::last_key(tree_));
  }

  /// Appends the element that `make(slot)` constructs. After a throw, only destruction is allowed.
  template <class Make>
  void push(Make make) {
    if (tree_.last == nullptr || tree_.last->count == Leaf<L>::kCapacity) [[unlikely]] {
      spare_.reserve(1, 0);
      tree_.link(tree_.last, spare_.take_leaf());
    }
    Leaf<L>& leaf = *tree_.last;
    make(leaf.slots() + leaf.count);
    ++leaf.count;
    ++tree_.size;
  }

  /// Raises the inner levels and hands the nodes to the empty tree `target`.
  void finish(Tree<L>& target) {
    if (tree_.size == 0) return;
    const std::size_t leaves = groups(tree_.size, Leaf<L>::kCapacity);
    spare_.reserve(0, inners_over(leaves));
    for (std::size_t nodes = leaves; nodes > 1; nodes = groups(nodes, Inner<L>::kCapacity)) {
      ++tree_.height;
    }
    Leaf<L>* next = tree_.first;
    tree_.root = gather(next, tree_.height).child;
    target.take_nodes(tree_);
  }

 private:
  static std::size_t groups(std::size_t items, std::size_t each) {
    return (items + each - 1) / each;
  }

  static std::size_t inners_over(std::size_t nodes) {
    std::size_t inners = 0;
    while (nodes > 1) {
      nodes = groups(nodes, Inner<L>::kCapacity);
      inners += nodes;
    }
    return inners;
  }

  /// A subtree of `level` over as many leaves from `next` on as it can hold.
  Entry<L> gather(Leaf<L>*& next, unsigned level) noexcept {
    if (level == 0) return btree::entry_of(*std::exchange(next, next->next));
    Inner<L>& inner = spare_.take_inner();
    do {
      inner.set(inner.count++, gather(next, level - 1));
    } while (next != nullptr && inner.count < Inner<L>::kCapacity);
    return btree::entry_of(inner);
  }

  Tree<L> tree_;
  SpareNodes<L> spare_;
};

/// Fills the empty tree `target` with copies of the elements of `source`.
template <class L>
void copy_elements(Tree<L>& target, const Tree<L>& source) {
  Builder<L> builder(target);
  for (auto at = Cursor<L>::begin(source), end = Cursor<L>::end(source); at != end; at.advance()) {
    builder.push([&](typename L::Slot* slot) {
      L::construct(target.allocator, slot, std::as_const(L::value(*at.slot)));
    });
  }
  builder.finish(target);
}

}  // namespace quintet::detail::btree
