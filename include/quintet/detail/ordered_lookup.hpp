#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <iterator>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#include "quintet/detail/btree/search.hpp"

namespace quintet::detail {

/// Through this alias a lookup deduces its argument's type only if the comparator is transparent.
template <bool kTransparent>
struct LookupArgument {
  template <class Given, class Key>
  using Type = Key;
};

template <>
struct LookupArgument<true> {
  template <class Given, class Key>
  using Type = Given;
};

template <class Compare>
concept Transparent = requires { typename Compare::is_transparent; };

/// Lets a deduction guide tell an allocator from a comparator.
template <class T>
concept AllocatorLike = requires(T allocator) { allocator.allocate(std::size_t{1}); };

/// A map's `value_compare`.
template <class L>
class CompareByKey {
 public:
  explicit CompareByKey(typename L::Compare less) : less_(std::move(less)) {}

  bool operator()(const typename L::Value& a, const typename L::Value& b) const {
    return less_(a.first, b.first);
  }

 private:
  typename L::Compare less_;
};

/// The half of an ordered container that owns the elements and reads them. Members that the
/// standard containers have too mean the same. Each lookup costs O(log n), `count` included, and
/// throws only what the comparator throws.
template <class L>
class OrderedLookup {
 protected:
  template <class K>
  using KeyArgument =
      typename LookupArgument<Transparent<typename L::Compare>>::template Type<K, typename L::Key>;
  template <class K>
  static constexpr bool kMatchesAtMostOne =
      !L::kIsMulti && std::is_same_v<KeyArgument<K>, typename L::Key>;
  using Cursor = btree::Cursor<L>;

 public:
  using key_type = typename L::Key;
  using value_type = typename L::Value;
  using key_compare = typename L::Compare;
  using value_compare = std::conditional_t<L::kIsMap, CompareByKey<L>, key_compare>;
  using allocator_type = typename L::Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = value_type&;
  using const_reference = const value_type&;
  using pointer = typename L::Traits::pointer;
  using const_pointer = typename L::Traits::const_pointer;
  using iterator = btree::Iterator<L, !L::kIsMap>;
  using const_iterator = btree::Iterator<L, true>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  iterator begin() noexcept { return iterator(tree_, Cursor::begin(tree_)); }
  iterator end() noexcept { return iterator(tree_, Cursor::end(tree_)); }
  const_iterator begin() const noexcept { return const_iterator(tree_, Cursor::begin(tree_)); }
  const_iterator end() const noexcept { return const_iterator(tree_, Cursor::end(tree_)); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  [[nodiscard]] bool empty() const noexcept { return tree_.size == 0; }
  size_type size() const noexcept { return tree_.size; }
  size_type max_size() const noexcept {
    return std::numeric_limits<difference_type>::max() / sizeof(value_type);
  }
  key_compare key_comp() const { return tree_.less; }
  value_compare value_comp() const { return value_compare(tree_.less); }
  allocator_type get_allocator() const noexcept { return tree_.allocator; }

  template <class K = key_type>
  iterator find(const KeyArgument<K>& key) {
    return iterator(tree_, btree::find(tree_, key));
  }
  template <class K = key_type>
  const_iterator find(const KeyArgument<K>& key) const {
    return const_iterator(tree_, btree::find(tree_, key));
  }

  template <class K = key_type>
  bool contains(const KeyArgument<K>& key) const {
    auto place = btree::descend(tree_, btree::up_to(tree_, key));
    return btree::settle_on(tree_, key, place);
  }

  template <class K = key_type>
  size_type count(const KeyArgument<K>& key) const {
    if constexpr (kMatchesAtMostOne<K>) {
      return contains<K>(key) ? 1 : 0;
    } else {
      return btree::count_before(tree_, btree::up_to(tree_, key)) - rank<K>(key);
    }
  }

  template <class K = key_type>
  iterator lower_bound(const KeyArgument<K>& key) {
    return iterator(tree_, first_not(btree::below(tree_, key)));
  }
  template <class K = key_type>
  const_iterator lower_bound(const KeyArgument<K>& key) const {
    return const_iterator(tree_, first_not(btree::below(tree_, key)));
  }

  template <class K = key_type>
  iterator upper_bound(const KeyArgument<K>& key) {
    return iterator(tree_, first_not(btree::up_to(tree_, key)));
  }
  template <class K = key_type>
  const_iterator upper_bound(const KeyArgument<K>& key) const {
    return const_iterator(tree_, first_not(btree::up_to(tree_, key)));
  }

  template <class K = key_type>
  std::pair<iterator, iterator> equal_range(const KeyArgument<K>& key) {
    return {lower_bound<K>(key), upper_bound<K>(key)};
  }
  template <class K = key_type>
  std::pair<const_iterator, const_iterator> equal_range(const KeyArgument<K>& key) const {
    return {lower_bound<K>(key), upper_bound<K>(key)};
  }

  /// The number of keys smaller than `key`, which need not be present.
  /// Throws: what the comparator throws.
  /// Cost: O(log n).
  template <class K = key_type>
  size_type rank(const KeyArgument<K>& key) const {
    return btree::count_before(tree_, btree::below(tree_, key));
  }

  /// The element with `index` elements before it, or `end()` if there are too few.
  /// Cost: O(log n).
  iterator nth(size_type index) noexcept {
    return iterator(tree_, btree::cursor_at_rank(tree_, index));
  }
  const_iterator nth(size_type index) const noexcept {
    return const_iterator(tree_, btree::cursor_at_rank(tree_, index));
  }

  /// The number of elements before `position`, which may be `end()`. It undoes `nth`.
  /// Throws: what the comparator throws.
  /// Cost: O(log n), however many keys are equal.
  size_type index_of(const_iterator position) const {
    return btree::rank_of(tree_, cursor_of(position));
  }

  friend bool operator==(const OrderedLookup& a, const OrderedLookup& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
  }

  // A template, so that its return type is worked out only for elements that can be ordered.
  template <class Value = value_type>
    requires requires(const Value& value) { value < value; }
  friend auto operator<=>(const OrderedLookup& a, const OrderedLookup& b) {
    // Tuples fall back on `<` for elements without `<=>`, as the standard containers do.
    const auto order = [](const Value& x, const Value& y) { return std::tie(x) <=> std::tie(y); };
    return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(), order);
  }

 protected:
  OrderedLookup(const key_compare& less, const allocator_type& allocator)
      : tree_(less, allocator) {}

  btree::Tree<L> tree_;

 private:
  friend struct Inspector;  // Defined by the tests, to check the tree's invariants.

  template <class Predicate>
  Cursor first_not(Predicate is_before) const {
    return Cursor::from(btree::descend(tree_, is_before));
  }
};

}  // namespace quintet::detail
