#pragma once

// Building a tree of full nodes from elements in order, in linear time.

#include <algorithm>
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
    return tree_.size == 0 || tree_.may_precede(btree::last_key(tree_), key);
  }

  [[nodiscard]] bool repeats(const typename L::Key& key) const {
    return !tree_.less(key, btree::last_key(tree_));
  }

  /// Appends the element that `make(slot)` constructs. After a throw, only destruction is allowed.
  template <class Make>
  void push(Make make) {
    push_run([&](typename L::Slot* slot, typename L::Slot* /*limit*/) {
      make(slot);
      return slot + 1;
    });
  }

  /// Appends one element or more: `fill(slot, limit)` constructs them and returns where it stopped.
  template <class Fill>
  void push_run(Fill fill) {
    if (tree_.last == nullptr || tree_.last->count == Leaf<L>::kCapacity) [[unlikely]] {
      spare_.reserve(1, 0);
      tree_.link(tree_.last, spare_.take_leaf());
    }
    Leaf<L>& leaf = *tree_.last;
    typename L::Slot* const slot = leaf.slots() + leaf.count;
    const auto added = static_cast<unsigned>(fill(slot, leaf.slots() + Leaf<L>::kCapacity) - slot);
    leaf.count += added;
    tree_.size += added;
  }

  /// Appends copies of the elements from `at` to the end of their tree.
  void push_copies(Cursor<L> at) {
    while (!at.is_end()) {
      push_run([&](typename L::Slot* slot, typename L::Slot* limit) {
        // A throw within a longer run would leave its first elements uncounted and never destroyed.
        const auto run = L::kPlainValues ? std::min(limit - slot, at.leaf_end() - at.slot) : 1;
        for (auto* const stop = slot + run; slot != stop; ++slot, ++at.slot) {
          L::construct(tree_.allocator, slot, std::as_const(L::value(*at.slot)));
        }
        return slot;
      });
      at.advance(false);
    }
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
    tree_.note_change();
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
  builder.push_copies(Cursor<L>::begin(source));
  builder.finish(target);
}

}  // namespace quintet::detail::btree
