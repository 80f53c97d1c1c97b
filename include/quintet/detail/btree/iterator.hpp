#pragma once

// Walking the chain of leaves.

#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>

#include "quintet/detail/btree/tree.hpp"

namespace quintet::detail::btree {

/// A slot in a leaf. The end is the slot after the last leaf's last element.
template <class L>
struct Cursor {
  static Cursor at(Leaf<L>* leaf, unsigned index) noexcept { return {leaf, leaf->slots() + index}; }

  static Cursor begin(const Nodes<L>& tree) noexcept {
    return tree.first != nullptr ? at(tree.first, 0) : Cursor();
  }

  static Cursor end(const Nodes<L>& tree) noexcept {
    return tree.last != nullptr ? at(tree.last, tree.last->count) : Cursor();
  }

  /// The first element at or after a place, which may be just past its leaf's elements.
  static Cursor from(Place<Leaf<L>> place) noexcept {
    if (place.node == nullptr) return {};
    const bool spills = place.index == place.node->count && place.node->next != nullptr;
    return spills ? at(place.node->next, 0) : at(place.node, place.index);
  }

  [[nodiscard]] const typename L::Key& key() const noexcept { return L::key(*slot); }

  [[nodiscard]] typename L::Slot* leaf_end() const noexcept { return leaf->slots() + leaf->count; }
  [[nodiscard]] bool is_end() const noexcept { return leaf == nullptr || slot == leaf_end(); }

  /// Steps forward if `wanted`, without a branch on that, and from a leaf's end to the next leaf.
  void advance(bool wanted = true) noexcept {
    slot += wanted ? 1 : 0;
    if (slot == leaf_end() && leaf->next != nullptr) [[unlikely]] {
      leaf = leaf->next;
      slot = leaf->slots();
      if (leaf->next != nullptr) btree::prefetch<sizeof(Leaf<L>)>(leaf->next);
    }
  }

  void retreat() noexcept {
    if (slot == leaf->slots()) [[unlikely]] {
      leaf = leaf->previous;
      slot = leaf_end();
      if (leaf->previous != nullptr) btree::prefetch<sizeof(Leaf<L>)>(leaf->previous);
    }
    --slot;
  }

  bool operator==(const Cursor& other) const noexcept { return slot == other.slot; }

  Leaf<L>* leaf = nullptr;
  typename L::Slot* slot = nullptr;
};

template <class L, bool kConst>
class QUINTET_DETAIL_CHECKED_ABI Iterator {
 public:
  using iterator_category = std::bidirectional_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using value_type = typename L::Value;
  using reference = std::conditional_t<kConst, const value_type&, value_type&>;
  using pointer = std::add_pointer_t<reference>;

  Iterator() = default;
  Iterator(const Nodes<L>& tree, Cursor<L> cursor) noexcept
      : cursor_(cursor),
        leaf_end_(cursor.leaf != nullptr ? cursor.leaf_end() : nullptr),
        stamp_(tree.changes) {}

  template <bool kOtherConst>
    requires(kConst && !kOtherConst)
  Iterator(const Iterator<L, kOtherConst>& other) noexcept
      : cursor_(other.cursor_), leaf_end_(other.leaf_end_), stamp_(other.stamp_) {}

  reference operator*() const noexcept { return L::value(*cursor_of(*this).slot); }
  pointer operator->() const noexcept { return std::addressof(**this); }

  Iterator& operator++() noexcept {
    stamp_.require_current();
    if (++cursor_.slot == leaf_end_) [[unlikely]] {
      cursor_.advance(false);
      leaf_end_ = cursor_.leaf_end();
    }
    return *this;
  }

  Iterator& operator--() noexcept {
    stamp_.require_current();
    cursor_.retreat();
    leaf_end_ = cursor_.leaf_end();
    return *this;
  }

  Iterator operator++(int) noexcept {
    const Iterator before = *this;
    ++*this;
    return before;
  }

  Iterator operator--(int) noexcept {
    const Iterator before = *this;
    --*this;
    return before;
  }

  friend bool operator==(const Iterator& a, const Iterator& b) noexcept {
    return cursor_of(a) == cursor_of(b);
  }

 private:
  template <class, bool>
  friend class Iterator;

  friend Cursor<L> cursor_of(const Iterator& iterator) noexcept {
    iterator.stamp_.require_current();
    return iterator.cursor_;
  }

  Cursor<L> cursor_;
  typename L::Slot* leaf_end_ = nullptr;  // Spares each step two loads from the leaf.
  [[no_unique_address]] ChangeStamp stamp_;
};

}  // namespace quintet::detail::btree
