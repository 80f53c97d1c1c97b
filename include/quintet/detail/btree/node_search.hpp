#pragma once

// Binary search within one node. Each search returns the index of the last item whose key
// `is_before`, which is true of a prefix, or 0 if there is none.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <ranges>
#include <type_traits>

#include "quintet/detail/btree/node.hpp"

namespace quintet::detail::btree {

/// For keys that lie in the node. With few instructions and no branch to guess wrong, the processor
/// gets on with the next lookup while this one waits for memory.
template <std::size_t kCapacity, class Item, class Predicate>
[[gnu::always_inline]] inline unsigned search_without_branches(Item* items, unsigned count,
                                                               Predicate is_before) {
  static_assert(std::has_single_bit(kCapacity));
  constexpr std::size_t kHalf = kCapacity / 2;
  Item* at = items;
  const auto try_step = [&](std::size_t step) {
    Item* next = at + step;
    const bool passes = is_before(*next);
#ifdef __GNUC__
    // Emits nothing. It hides the constant step, which GCC would take by a branch.
    __asm__("" : "+r"(next));
#endif
    at = passes ? next : at;
  };
  if (count >= kHalf) [[likely]] {
    // The first and the last kHalf items cover the node, so the other steps are always the same.
    try_step(count - kHalf);
#pragma GCC unroll 8
    for (std::size_t step = kHalf / 2; step > 0; step /= 2) try_step(step);
  } else {
    for (; count > 1; count -= count / 2) try_step(count / 2);
  }
  return static_cast<unsigned>(at - items);
}

template <class Key>
[[gnu::always_inline]] inline void prefetch_key(const Key& key) {
  if constexpr (std::ranges::contiguous_range<const Key>) {
    btree::prefetch<1>(std::ranges::data(key));
  } else {
    btree::prefetch<1>(std::addressof(key));
  }
}

/// For keys that are reached through pointers. Fetching every key that the next three steps might
/// compare makes them wait for memory once instead of three times.
template <class KeyAt, class Predicate>
unsigned search_fetching_ahead(unsigned start, unsigned count, KeyAt key_at, Predicate is_before) {
  while (count > 1) {
    const unsigned stride = 1U << std::bit_width((count - 1) / 8);
    unsigned low = 0;
    unsigned high = (count - 1) / stride + 1;
    for (unsigned i = 1; i < high; ++i) btree::prefetch_key(key_at(start + i * stride));
    while (high - low > 1) {
      const unsigned middle = (low + high) / 2;
      if (is_before(key_at(start + middle * stride))) {
        low = middle;
      } else {
        high = middle;
      }
    }
    start += low * stride;
    count = std::min(count - low * stride, stride);
  }
  return start;
}

/// Tells which keys come before a place: those below `sought`, and if `kInclusive` its equals too.
template <class L, class K, bool kInclusive>
class Bound {
 public:
  Bound(typename L::Compare& less, const K& sought) : less_(less), sought_(sought), head_(sought) {}

  bool operator()(const typename L::Key& key) const {
    if constexpr (kInclusive) {
      return !less_(sought_, key);
    } else {
      return static_cast<bool>(less_(key, sought_));
    }
  }

  [[gnu::always_inline]] unsigned search(Leaf<L>& leaf) const {
    if constexpr (L::kPlainKeys) {
      return btree::search_without_branches<L::kLeafCapacity>(
          leaf.slots(), leaf.count, [this](auto& slot) { return (*this)(L::key(slot)); });
    } else {
      const auto key_at = [&](unsigned i) -> auto& { return L::key(leaf.slots()[i]); };
      return btree::search_fetching_ahead(0, leaf.count, key_at, *this);
    }
  }

  [[gnu::always_inline]] unsigned search(Inner<L>& inner) const {
    const auto last_where = [&](auto holds) {
      return btree::search_without_branches<L::kInnerCapacity>(inner.firsts, inner.count, holds);
    };
    const auto key_at = [&](unsigned i) -> auto& { return inner.firsts[i].key(); };
    if constexpr (L::kPlainKeys) {
      return last_where([this](auto& first) { return (*this)(first.key()); });
    } else if constexpr (kHasHead) {
      const unsigned high = last_where([this](auto& first) { return !(head_ < first.head); });
      if (inner.firsts[high].head != head_) return high;
      const unsigned low = last_where([this](auto& first) { return first.head < head_; });
      return btree::search_fetching_ahead(low, high - low + 1, key_at, *this);
    } else {
      return btree::search_fetching_ahead(0, inner.count, key_at, *this);
    }
  }

 private:
  static constexpr bool kHasHead =
      OrderedByHead<typename L::Key, typename L::Compare> && ByteText<K>;
  struct NoHead {
    explicit NoHead(const K& /*sought*/) noexcept {}
  };

  typename L::Compare& less_;
  const K& sought_;
  [[no_unique_address]] std::conditional_t<kHasHead, TextHead, NoHead> head_;
};

}  // namespace quintet::detail::btree
