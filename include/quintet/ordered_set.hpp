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
/// `extract_range`, `rank`, `nth` and `index_of`; and `unite`, `intersect` and `subtract`.
/// Any change invalidates all iterators and references.
/// The members are documented in detail/ordered_lookup.hpp and detail/ordered_container.hpp.
template <class Key, class Compare = std::less<Key>, class Allocator = std::allocator<Key>>
class ordered_set
    : public detail::OrderedContainer<ordered_set<Key, Compare, Allocator>,
                                      detail::btree::Layout<Key, void, Compare, Allocator>> {
  using Base =
      detail::OrderedContainer<ordered_set, detail::btree::Layout<Key, void, Compare, Allocator>>;

 public:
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

/// A `std::multiset` on the same tree as `ordered_set`, with all that it adds but `unite`,
/// `intersect` and `subtract`. Equal keys keep the order in which they were inserted, whatever the
/// hint. `find` and `extract` take the first of them.
template <class Key, class Compare = std::less<Key>, class Allocator = std::allocator<Key>>
class ordered_multiset
    : public detail::OrderedContainer<
          ordered_multiset<Key, Compare, Allocator>,
          detail::btree::Layout<Key, void, Compare, Allocator, detail::btree::Keys::kMayRepeat>> {
  using Base = detail::OrderedContainer<
      ordered_multiset,
      detail::btree::Layout<Key, void, Compare, Allocator, detail::btree::Keys::kMayRepeat>>;

 public:
  using Base::Base;
  ordered_multiset() = default;
  ordered_multiset(std::initializer_list<Key> keys, const Compare& less = Compare(),
                   const Allocator& allocator = Allocator())
      : Base(keys.begin(), keys.end(), less, allocator) {}
  ordered_multiset(std::initializer_list<Key> keys,
                   const std::type_identity_t<Allocator>& allocator)
      : Base(keys.begin(), keys.end(), allocator) {}

  ordered_multiset& operator=(std::initializer_list<Key> keys) {
    this->assign(keys);
    return *this;
  }
};

template <std::input_iterator Input, class Key = std::iter_value_t<Input>,
          std::predicate<Key, Key> Compare = std::less<Key>, class Allocator = std::allocator<Key>>
ordered_multiset(Input, Input, Compare = Compare(), Allocator = Allocator())
    -> ordered_multiset<Key, Compare, Allocator>;

template <std::input_iterator Input, detail::AllocatorLike Allocator,
          class Key = std::iter_value_t<Input>>
ordered_multiset(Input, Input, Allocator) -> ordered_multiset<Key, std::less<Key>, Allocator>;

template <class Key, detail::AllocatorLike Allocator>
ordered_multiset(std::initializer_list<Key>, Allocator)
    -> ordered_multiset<Key, std::less<Key>, Allocator>;

}  // namespace quintet

#endif
