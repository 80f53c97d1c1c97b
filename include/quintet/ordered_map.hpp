#pragma once

#include "quintet/detail/require_cxx20.hpp"

#ifdef __cpp_concepts

#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

#include "quintet/detail/ordered_container.hpp"

namespace quintet {

/// A `std::map` held in a B+-tree, which also has, in O(log n): `split`, `split_at`, `join`,
/// `extract_range`, `rank`, `nth` and `index_of`; and `unite`, `intersect` and `subtract`.
/// Any change of its keys invalidates all iterators and references. An insertion that throws
/// leaves the map as it was.
/// The other members are documented in detail/ordered_lookup.hpp and detail/ordered_container.hpp.
template <class Key, class T, class Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
class ordered_map
    : public detail::OrderedContainer<ordered_map<Key, T, Compare, Allocator>,
                                      detail::btree::Layout<Key, T, Compare, Allocator>> {
  using Base =
      detail::OrderedContainer<ordered_map, detail::btree::Layout<Key, T, Compare, Allocator>>;

 public:
  using mapped_type = T;
  using typename Base::const_iterator;
  using typename Base::iterator;
  using typename Base::value_type;

  using Base::Base;
  ordered_map() = default;
  ordered_map(std::initializer_list<value_type> values, const Compare& less = Compare(),
              const Allocator& allocator = Allocator())
      : Base(values.begin(), values.end(), less, allocator) {}
  ordered_map(std::initializer_list<value_type> values, const Allocator& allocator)
      : Base(values.begin(), values.end(), allocator) {}

  ordered_map& operator=(std::initializer_list<value_type> values) {
    this->assign(values);
    return *this;
  }

  T& operator[](const Key& key) { return try_emplace(key).first->second; }
  T& operator[](Key&& key) { return try_emplace(std::move(key)).first->second; }

  /// Throws: std::out_of_range if the key is absent.
  T& at(const Key& key) { return const_cast<T&>(std::as_const(*this).at(key)); }
  const T& at(const Key& key) const {
    const const_iterator found = this->find(key);
    if (found == this->end()) throw std::out_of_range("ordered_map::at: the key is absent");
    return found->second;
  }

  template <class... Args>
  std::pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return emplace_mapped(key, std::forward<Args>(args)...);
  }
  template <class... Args>
  std::pair<iterator, bool> try_emplace(Key&& key, Args&&... args) {
    return emplace_mapped(std::move(key), std::forward<Args>(args)...);
  }
  template <class K = Key, class... Args>
  iterator try_emplace(const_iterator /*hint*/, K&& key, Args&&... args) {
    return try_emplace(std::forward<K>(key), std::forward<Args>(args)...).first;
  }

  template <class M>
  std::pair<iterator, bool> insert_or_assign(const Key& key, M&& mapped) {
    return assign_mapped(key, std::forward<M>(mapped));
  }
  template <class M>
  std::pair<iterator, bool> insert_or_assign(Key&& key, M&& mapped) {
    return assign_mapped(std::move(key), std::forward<M>(mapped));
  }
  template <class K = Key, class M>
  iterator insert_or_assign(const_iterator /*hint*/, K&& key, M&& mapped) {
    return insert_or_assign(std::forward<K>(key), std::forward<M>(mapped)).first;
  }

 private:
  template <class K, class... Args>
  std::pair<iterator, bool> emplace_mapped(K&& key, Args&&... args) {
    const Key& sought = key;
    return this->emplace_at_key(sought, std::piecewise_construct,
                                std::forward_as_tuple(std::forward<K>(key)),
                                std::forward_as_tuple(std::forward<Args>(args)...));
  }

  template <class K, class M>
  std::pair<iterator, bool> assign_mapped(K&& key, M&& mapped) {
    const auto result = emplace_mapped(std::forward<K>(key), std::forward<M>(mapped));
    // NOLINTNEXTLINE(bugprone-use-after-move): `mapped` is consumed only by an insertion.
    if (!result.second) result.first->second = std::forward<M>(mapped);
    return result;
  }
};

template <std::input_iterator Input,
          class Key = std::remove_const_t<typename std::iter_value_t<Input>::first_type>,
          class T = typename std::iter_value_t<Input>::second_type,
          std::predicate<Key, Key> Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
ordered_map(Input, Input, Compare = Compare(), Allocator = Allocator())
    -> ordered_map<Key, T, Compare, Allocator>;

template <class Key, class T, std::predicate<Key, Key> Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
ordered_map(std::initializer_list<std::pair<Key, T>>, Compare = Compare(), Allocator = Allocator())
    -> ordered_map<Key, T, Compare, Allocator>;

template <std::input_iterator Input, detail::AllocatorLike Allocator,
          class Key = std::remove_const_t<typename std::iter_value_t<Input>::first_type>,
          class T = typename std::iter_value_t<Input>::second_type>
ordered_map(Input, Input, Allocator) -> ordered_map<Key, T, std::less<Key>, Allocator>;

template <class Key, class T, detail::AllocatorLike Allocator>
ordered_map(std::initializer_list<std::pair<Key, T>>, Allocator)
    -> ordered_map<Key, T, std::less<Key>, Allocator>;

/// A `std::multimap` on the same tree as `ordered_map`, with all that it adds but `unite`,
/// `intersect` and `subtract`. Equal keys keep the order in which they were inserted, whatever the
/// hint. `find` and `extract` take the first of them.
template <class Key, class T, class Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
class ordered_multimap
    : public detail::OrderedContainer<
          ordered_multimap<Key, T, Compare, Allocator>,
          detail::btree::Layout<Key, T, Compare, Allocator, detail::btree::Keys::kMayRepeat>> {
  using Base = detail::OrderedContainer<
      ordered_multimap,
      detail::btree::Layout<Key, T, Compare, Allocator, detail::btree::Keys::kMayRepeat>>;

 public:
  using mapped_type = T;
  using typename Base::value_type;

  using Base::Base;
  ordered_multimap() = default;
  ordered_multimap(std::initializer_list<value_type> values, const Compare& less = Compare(),
                   const Allocator& allocator = Allocator())
      : Base(values.begin(), values.end(), less, allocator) {}
  ordered_multimap(std::initializer_list<value_type> values, const Allocator& allocator)
      : Base(values.begin(), values.end(), allocator) {}

  ordered_multimap& operator=(std::initializer_list<value_type> values) {
    this->assign(values);
    return *this;
  }
};

template <std::input_iterator Input,
          class Key = std::remove_const_t<typename std::iter_value_t<Input>::first_type>,
          class T = typename std::iter_value_t<Input>::second_type,
          std::predicate<Key, Key> Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
ordered_multimap(Input, Input, Compare = Compare(), Allocator = Allocator())
    -> ordered_multimap<Key, T, Compare, Allocator>;

template <class Key, class T, std::predicate<Key, Key> Compare = std::less<Key>,
          class Allocator = std::allocator<std::pair<const Key, T>>>
ordered_multimap(std::initializer_list<std::pair<Key, T>>, Compare = Compare(),
                 Allocator = Allocator()) -> ordered_multimap<Key, T, Compare, Allocator>;

template <std::input_iterator Input, detail::AllocatorLike Allocator,
          class Key = std::remove_const_t<typename std::iter_value_t<Input>::first_type>,
          class T = typename std::iter_value_t<Input>::second_type>
ordered_multimap(Input, Input, Allocator) -> ordered_multimap<Key, T, std::less<Key>, Allocator>;

template <class Key, class T, detail::AllocatorLike Allocator>
ordered_multimap(std::initializer_list<std::pair<Key, T>>, Allocator)
    -> ordered_multimap<Key, T, std::less<Key>, Allocator>;

}  // namespace quintet

#endif
