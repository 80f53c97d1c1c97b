#pragma once

// The two kinds of node, and the moves of entries that are the same for both.

#include <cstddef>
#include <cstring>
#include <memory>
#include <numeric>

#include "quintet/detail/btree/layout.hpp"

namespace quintet::detail::btree {

struct Node {
  unsigned count = 0;
};

template <class L>
struct Leaf : Node {
  static constexpr unsigned kCapacity = L::kLeafCapacity;
  static constexpr unsigned kHalf = kCapacity / 2;

  Leaf() noexcept {}
  ~Leaf() {}

  [[nodiscard]] std::size_t size() const noexcept { return count; }
  typename L::Separator first() noexcept { return typename L::Separator(L::key(slots[0])); }

  void move_entries(unsigned to, Leaf& source, unsigned from, unsigned entries) noexcept {
    L::relocate(slots + to, source.slots + from, entries);
  }

  Leaf* previous = nullptr;
  Leaf* next = nullptr;
  union {
    typename L::Slot slots[kCapacity];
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
struct Inner : Node {
  using Separator = typename L::Separator;
  static constexpr unsigned kCapacity = L::kInnerCapacity;
  static constexpr unsigned kHalf = kCapacity / 2;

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
  }

  void move_entries(unsigned to, Inner& source, unsigned from, unsigned entries) noexcept {
    const auto move = [=]<class T>(T* target, T* origin) {
      std::memmove(static_cast<void*>(target + to), static_cast<void*>(origin + from),
                   entries * sizeof(T[1]));
    };
    move(firsts, source.firsts);
    move(children, source.children);
    move(sizes, source.sizes);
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
  if (index < node.count) node.move_entries(index + width, node, index, node.count - index);
  node.count += width;
}

template <class Kind>
void close_gap(Kind& node, unsigned index, unsigned width = 1) noexcept {
  node.count -= width;
  if (index < node.count) node.move_entries(index, node, index + width, node.count - index);
}

/// Moves entries between two neighbours until `left` has `wanted`.
template <class Kind>
void share(Kind& left, Kind& right, unsigned wanted) noexcept {
  if (wanted > left.count) {
    left.move_entries(left.count, right, 0, wanted - left.count);
    btree::close_gap(right, 0, wanted - left.count);
  } else if (wanted < left.count) {
    btree::open_gap(right, 0, left.count - wanted);
    right.move_entries(0, left, wanted, left.count - wanted);
  }
  left.count = wanted;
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
  constexpr std::size_t kSpan = std::min(kBytes, 16 * kLine);
#pragma GCC unroll 16
  for (std::size_t offset = 0; offset < kSpan; offset += kLine) {
    __builtin_prefetch(static_cast<const char*>(object) + offset);
  }
  __builtin_prefetch(static_cast<const char*>(object) + kSpan - 1);
#endif
}

}  // namespace quintet::detail::btree
