#pragma once

// The two kinds of node, and the moves of entries that are the same for both.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <numeric>
#include <type_traits>
#include <utility>

#include "quintet/detail/btree/layout.hpp"

namespace quintet::detail::btree {

struct Node {
  unsigned count = 0;
};

/// Where keys repeat, a key does not tell which leaf holds an element. The way from the root is
/// then found upward from the leaf.
struct NodeWithParent : Node {
  Node* parent = nullptr;  ///< Meaningless in the root.
};

template <class L>
using NodeBase = std::conditional_t<L::kIsMulti, NodeWithParent, Node>;

template <class L>
struct Leaf : NodeBase<L> {
  using NodeBase<L>::count;
  static constexpr unsigned kCapacity = L::kLeafCapacity;
  static constexpr unsigned kHalf = kCapacity / 2;

  /// Taking from the front, as a queue does, leaves the other slots in place. Sliding them back
  /// later moves the first key, so this needs separators that do not point at it.
  static constexpr bool kSlides = L::kPlainKeys;

  Leaf() noexcept {}
  ~Leaf() {}

  typename L::Slot* slots() noexcept { return storage + (kSlides ? start : 0); }
  [[nodiscard]] std::size_t size() const noexcept { return count; }
  typename L::Separator first() noexcept { return typename L::Separator(L::key(*slots())); }

  void move_entries(unsigned to, Leaf& source, unsigned from, unsigned entries) noexcept {
    L::relocate(slots() + to, source.slots() + from, entries);
  }

  unsigned start = 0;
  Leaf* previous = nullptr;
  Leaf* next = nullptr;
  union {
    typename L::Slot storage[kCapacity];
  };
};

/// What an inner node knows of one child.
template <class L>
struct Entry {
  typename L::Separator first;
  Node* child;
  std::size_t size;
};

template <class L>
struct Inner : NodeBase<L> {
  using NodeBase<L>::count;
  using Separator = typename L::Separator;
  static constexpr unsigned kCapacity = L::kInnerCapacity;
  static constexpr unsigned kHalf = kCapacity / 2;
  static constexpr bool kSlides = false;

  Inner() noexcept {}
  ~Inner() {}

  [[nodiscard]] std::size_t size_before(unsigned index) const noexcept {
    return std::accumulate(sizes, sizes + index, std::size_t{0});
  }
  [[nodiscard]] std::size_t size() const noexcept { return size_before(count); }
  Separator first() noexcept { return firsts[0]; }

  void set_first(unsigned index, const Separator& separator) noexcept {
    std::construct_at(firsts + index, separator);
  }

  void set(unsigned index, const Entry<L>& entry) noexcept {
    set_first(index, entry.first);
    children[index] = entry.child;
    sizes[index] = entry.size;
    adopt(index, 1);
  }

  void adopt([[maybe_unused]] unsigned from, [[maybe_unused]] unsigned entries) noexcept {
    if constexpr (L::kIsMulti) {
      for (unsigned i = from; i < from + entries; ++i) {
        static_cast<NodeWithParent*>(children[i])->parent = this;
      }
    }
  }

  void move_entries(unsigned to, Inner& source, unsigned from, unsigned entries) noexcept {
    const auto move = [=]<class T>(T* target, T* origin) {
      std::memmove(static_cast<void*>(target + to), static_cast<void*>(origin + from),
                   entries * sizeof(T[1]));
    };
    move(firsts, source.firsts);
    move(children, source.children);
    move(sizes, source.sizes);
    if (&source != this) adopt(to, entries);
  }

  union {
    /// Always each child's present first key: an erased key may own what its copy points to.
    Separator firsts[kCapacity];
  };
  Node* children[kCapacity];
  std::size_t sizes[kCapacity];  ///< The elements under each child.
};

/// Calls `action` with `node` as what it is. Leaves are level 0.
template <class L, class Action>
decltype(auto) visit(Node* node, unsigned level, Action action) {
  return level == 0 ? action(*static_cast<Leaf<L>*>(node)) : action(*static_cast<Inner<L>*>(node));
}

template <template <class> class Kind, class L>
Entry<L> entry_of(Kind<L>& node) noexcept {
  return {node.first(), &node, node.size()};
}

template <class Kind>
void open_gap(Kind& node, unsigned index, unsigned width = 1) noexcept {
  if constexpr (Kind::kSlides) {
    if (node.start + node.count + width > Kind::kCapacity) {
      node.move_entries(0, node, std::exchange(node.start, 0), node.count);
    }
  }
  if (index < node.count) node.move_entries(index + width, node, index, node.count - index);
  node.count += width;
}

template <class Kind>
void close_gap(Kind& node, unsigned index, unsigned width = 1) noexcept {
  node.count -= width;
  if constexpr (Kind::kSlides) {
    if (index == 0) {
      node.start += width;
      return;
    }
  }
  if (index < node.count) node.move_entries(index, node, index + width, node.count - index);
}

/// Moves entries between two neighbours until `left` has `wanted`.
template <class Kind>
void share(Kind& left, Kind& right, unsigned wanted) noexcept {
  const unsigned had = left.count;
  if (wanted > had) {
    btree::open_gap(left, had, wanted - had);
    left.move_entries(had, right, 0, wanted - had);
    btree::close_gap(right, 0, wanted - had);
  } else if (wanted < had) {
    btree::open_gap(right, 0, had - wanted);
    right.move_entries(0, left, wanted, had - wanted);
    left.count = wanted;
  }
}

template <class Kind>
struct Place {
  Kind* node;
  unsigned index;
};

/// Opens a gap at `index` of two neighbours taken as one, leaving `wanted` entries in `left`.
template <class Kind>
Place<Kind> share_around_gap(Kind& left, Kind& right, unsigned index, unsigned wanted) noexcept {
  const bool in_left = index < wanted;
  btree::share(left, right, in_left ? wanted - 1 : wanted);
  const Place<Kind> gap{in_left ? &left : &right, in_left ? index : index - wanted};
  btree::open_gap(*gap.node, gap.index);
  return gap;
}

/// Asks for all of an object's cache lines at once, so that their misses overlap.
template <std::size_t kBytes>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* object) noexcept {
#ifdef __GNUC__
  constexpr std::size_t kLine = 64;
  constexpr std::size_t kSpan = std::min(kBytes, 17 * kLine);
#pragma GCC unroll 17
  for (std::size_t offset = 0; offset < kSpan; offset += kLine) {
    __builtin_prefetch(static_cast<const char*>(object) + offset);
  }
  __builtin_prefetch(static_cast<const char*>(object) + kSpan - 1);
#endif
}

}  // namespace quintet::detail::btree
