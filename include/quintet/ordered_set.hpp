#pragma once

#include "quintet/detail/require_cxx20.hpp"

#ifdef __cpp_concepts

#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>

#include "quintet/detail/ordered_container.hpp"

namespace quintet {

/// A `std::set` held in a B+-tree, which also has, in O(log n): `split`, `split_at`, `join`,
/// `extract_range`, `rank` and `nth`; and `unite`, `intersect` and `subtract`.
/// Any change invalidates all iterators and references.
/// The members are documented in detail/ordered_lookup.hpp and detail/ordered_container.hpp.
template <class Key, class Compare = std::less<Key>, class Allocator = std::allocator<Key>>
class ordered_set
    : public detail::OrderedContainer<ordered_set<Key, Compare, Allocator>,
                                      detail::btree::Layout<Key, void, Compare, Allocator>> {
  using Base =
      detail::OrderedContainer<ordered_set, detail::btree::Layout<Key, void, Compare, Allocator>>;

 public:
  using value_compare = Compare;

  using Base::Base;
  ordered_set() = default;
  ordered_set(std::initializer_list<Key> keys, const Compare& less = Compare(),
              const Allocator& allocator = Allocator())
      : Base(keys.begin(), keys.end(), less, allocator) {}
  ordered_set(std::initializer_list<Key> keys, const std::type_identity_t<Allocator>& allocator)
      : Base(keys.begin(), keys.end(), allocator) {}

  ordered_set& operator=(std::initializer_list<Key> keys) {
    this->assign(keys);
    return *this;
  }

  value_compare value_comp() const { return this->key_comp(); }
};

template <std::input_iterator Input, class Key = std::iter_value_t<Input>,
          std::predicate<Key, Key> Compare = std::less<Key>, class Allocator = std::allocator<Key>>
ordered_set(Input, Input, Compare = Compare(), Allocator = Allocator())
    -> ordered_set<Key, Compare, Allocator>;

template <std::input_iterator Input, detail::AllocatorLike Allocator,
          class Key = std::iter_value_t<Input>>
ordered_set(Input, Input, Allocator) -> ordered_set<Key, std::less<Key>, Allocator>;

template <class Key, detail::AllocatorLike Allocator>
ordered_set(std::initializer_list<Key>, Allocator) -> ordered_set<Key, std::less<Key>, Allocator>;

}  // namespace quintet

#endif
