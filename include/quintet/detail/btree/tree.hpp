#pragma once

// A B+-tree that counts the elements under each child, and who owns its nodes.
//
// Every node is at least half full, except on the two spines (the paths to the first and the last
// leaf), where one entry is enough. So a cut touches one path and no sibling, and joining the two
// sides again restores the nodes as they were. The root has two children or more, and if just two,
// they hold over half a node together; that keeps the height logarithmic.

#include <cstddef>
#include <memory>
#include <utility>

#include "quintet/detail/btree/change_count.hpp"
#include "quintet/detail/btree/node.hpp"

namespace quintet::detail::btree {

/// The part of a tree that changes hands in a move.
template <class L>
struct Nodes {
  Node* root = nullptr;
  Leaf<L>* first = nullptr;
  Leaf<L>* last = nullptr;
  std::size_t size = 0;
  unsigned height = 0;             ///< The root's level.
  ChangeCount* changes = nullptr;  ///< Null in an empty tree, and unless iterators are checked.
};

template <class L>
struct Tree : Nodes<L> {
  Tree(const typename L::Compare& order, const typename L::Allocator& memory)
      : less(order), allocator(memory) {}
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree() { clear(); }

  Nodes<L>& nodes() noexcept { return *this; }

  /// Whether `a` may stand before `b` in this tree.
  [[nodiscard]] bool may_precede(const typename L::Key& a, const typename L::Key& b) const {
    return L::kIsMulti ? !less(b, a) : static_cast<bool>(less(a, b));
  }

  /// Every change to the keys calls this, to mark the tree's iterators as stale.
  void note_change() noexcept { ChangeCount::add_one(this->changes); }

  /// Requires: this tree is empty, and the allocators are equal.
  void take_nodes(Tree& other) noexcept { nodes() = std::exchange(other.nodes(), {}); }

  void clear() noexcept {
    for (Leaf<L>* leaf = this->first; leaf != nullptr; leaf = leaf->next) {
      for (unsigned i = 0; i < leaf->count; ++i) L::destroy(allocator, leaf->slots() + i);
    }
    free_nodes();
  }

  /// Empties a tree whose elements have all been destroyed or relocated.
  void free_nodes() noexcept {
    if (this->height > 0) free_inners(static_cast<Inner<L>*>(this->root), this->height);
    while (this->first != nullptr) {
      btree::deallocate(allocator, std::exchange(this->first, this->first->next));
    }
    ChangeCount::retire(this->changes);
    nodes() = {};
  }

  /// Puts `leaf` in the chain of leaves after `previous`, which is null for the very first leaf.
  void link(Leaf<L>* previous, Leaf<L>& leaf) noexcept {
    leaf.previous = previous;
    leaf.next = std::exchange(previous != nullptr ? previous->next : this->first, &leaf);
    (leaf.next != nullptr ? leaf.next->previous : this->last) = &leaf;
  }

  /// Frees an empty node. Its parent's entry is the caller's to remove.
  void drop(Leaf<L>& leaf) noexcept {
    (leaf.previous != nullptr ? leaf.previous->next : this->first) = leaf.next;
    (leaf.next != nullptr ? leaf.next->previous : this->last) = leaf.previous;
    btree::deallocate(allocator, &leaf);
  }
  void drop(Inner<L>& inner) noexcept { btree::deallocate(allocator, &inner); }

  // Mutable because std::set takes comparators whose call operator is not const.
  [[no_unique_address]] mutable typename L::Compare less;
  [[no_unique_address]] typename L::Allocator allocator;

 private:
  void free_inners(Inner<L>* inner, unsigned level) noexcept {
    for (unsigned i = 0; level > 1 && i < inner->count; ++i) {
      free_inners(static_cast<Inner<L>*>(inner->children[i]), level - 1);
    }
    drop(*inner);
  }
};

/// Nodes allocated before a change begins, so that the change itself cannot fail.
template <class L>
class SpareNodes {
 public:
  explicit SpareNodes(const Tree<L>& tree) noexcept : allocator_(tree.allocator) {}
  SpareNodes(const SpareNodes&) = delete;
  SpareNodes& operator=(const SpareNodes&) = delete;

  ~SpareNodes() {
    while (leaf_count_ > 0) btree::deallocate(allocator_, &take_leaf());
    while (inner_count_ > 0) btree::deallocate(allocator_, &take_inner());
  }

  /// Tops the stock up to these numbers.
  void reserve(std::size_t leaves, std::size_t inners) {
    for (; leaf_count_ < leaves; ++leaf_count_) {
      Leaf<L>* leaf = std::construct_at(btree::allocate<Leaf<L>>(allocator_));
      leaf->next = std::exchange(leaves_, leaf);
    }
    for (; inner_count_ < inners; ++inner_count_) {
      Inner<L>* inner = std::construct_at(btree::allocate<Inner<L>>(allocator_));
      inner->children[0] = std::exchange(inners_, inner);
    }
  }

  Leaf<L>& take_leaf() noexcept {
    --leaf_count_;
    return *std::exchange(leaves_, leaves_->next);
  }

  Inner<L>& take_inner() noexcept {
    --inner_count_;
    return *std::exchange(inners_, static_cast<Inner<L>*>(inners_->children[0]));
  }

 private:
  const typename L::Allocator& allocator_;
  Leaf<L>* leaves_ = nullptr;
  Inner<L>* inners_ = nullptr;
  std::size_t leaf_count_ = 0;
  std::size_t inner_count_ = 0;
};

}  // namespace quintet::detail::btree
