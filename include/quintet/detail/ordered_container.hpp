#pragma once

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include "quintet/detail/btree/algebra.hpp"
#include "quintet/detail/element_handle.hpp"
#include "quintet/detail/ordered_lookup.hpp"
#include "quintet/error.hpp"

namespace quintet::detail {

/// The half of an ordered container that changes it; `Self` is the container itself. Members that
/// the standard containers have too mean the same, but any change invalidates all iterators and
/// references. Unless a function says otherwise, a throw from the comparator, the allocator or an
/// element's constructor leaves every container as it was.
template <class Self, class L>
class OrderedContainer : public OrderedLookup<L> {
  using Base = OrderedLookup<L>;
  using Traits = typename L::Traits;
  using Slot = typename L::Slot;
  using Path = btree::Path<L>;
  template <class K>
  using KeyArgument =
      typename LookupArgument<Transparent<typename L::Compare>>::template Type<K, typename L::Key>;
  using Insertion = std::conditional_t<L::kIsMulti, typename Base::iterator,
                                       std::pair<typename Base::iterator, bool>>;

 public:
  using typename Base::allocator_type;
  using typename Base::const_iterator;
  using typename Base::iterator;
  using typename Base::key_compare;
  using typename Base::key_type;
  using typename Base::size_type;
  using typename Base::value_type;
  using node_type = ElementHandle<L>;

  struct QUINTET_DETAIL_CHECKED_ABI insert_return_type {
    iterator position;
    bool inserted;
    node_type node;
  };

  // Public, because the containers inherit them.
  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
  OrderedContainer() : OrderedContainer(key_compare()) {}
  explicit OrderedContainer(const key_compare& less,
                            const allocator_type& allocator = allocator_type())
      : Base(less, allocator) {}
  explicit OrderedContainer(const allocator_type& allocator) : Base(key_compare(), allocator) {}

  /// Cost: O(n) if the input is sorted, otherwise O(n log n).
  template <std::input_iterator Input>
  OrderedContainer(Input first, Input last, const key_compare& less = key_compare(),
                   const allocator_type& allocator = allocator_type())
      : Base(less, allocator) {
    insert(std::move(first), std::move(last));
  }
  template <std::input_iterator Input>
  OrderedContainer(Input first, Input last, const allocator_type& allocator)
      : OrderedContainer(std::move(first), std::move(last), key_compare(), allocator) {}

  OrderedContainer(const OrderedContainer& other)
      : Base(other.tree_.less,
             Traits::select_on_container_copy_construction(other.tree_.allocator)) {
    btree::copy_elements(tree_, other.tree_);
  }
  OrderedContainer(const Self& other, const allocator_type& allocator)
      : Base(other.tree_.less, allocator) {
    btree::copy_elements(tree_, other.tree_);
  }

  OrderedContainer(OrderedContainer&& other) noexcept(
      std::is_nothrow_copy_constructible_v<key_compare>)
      : Base(other.tree_.less, other.tree_.allocator) {
    tree_.take_nodes(other.tree_);
  }
  /// With an unequal allocator the elements are copied if they can be, so a throw loses none.
  OrderedContainer(Self&& other, const allocator_type& allocator)
      : Base(other.tree_.less, allocator) {
    if constexpr (!Traits::is_always_equal::value && std::is_copy_constructible_v<value_type>) {
      if (allocator != other.tree_.allocator) {
        btree::copy_elements(tree_, other.tree_);
        other.clear();
      }
    }
    absorb(btree::End::kBack, other.tree_);
  }
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  OrderedContainer& operator=(const OrderedContainer& other) {
    if (this == &other) return *this;
    constexpr bool kPropagates = Traits::propagate_on_container_copy_assignment::value;
    btree::Tree<L> copy(other.tree_.less, kPropagates ? other.tree_.allocator : tree_.allocator);
    btree::copy_elements(copy, other.tree_);
    tree_.less = other.tree_.less;
    clear();
    if constexpr (kPropagates) tree_.allocator = copy.allocator;
    tree_.take_nodes(copy);
    return *this;
  }

  /// Throws: only if the allocators stay unequal; each element of `other` is then in one of the
  /// two.
  // NOLINTNEXTLINE(performance-noexcept-move-constructor)
  OrderedContainer& operator=(OrderedContainer&& other) noexcept(kMoveAssignsNodes) {
    if (this == &other) return *this;
    tree_.less = other.tree_.less;
    clear();
    if constexpr (Traits::propagate_on_container_move_assignment::value) {
      tree_.allocator = other.tree_.allocator;
    }
    absorb(btree::End::kBack, other.tree_);
    return *this;
  }

  void swap(Self& other) noexcept(std::is_nothrow_swappable_v<key_compare>) {
    using std::swap;
    swap(tree_.less, other.tree_.less);
    if constexpr (Traits::propagate_on_container_swap::value) {
      swap(tree_.allocator, other.tree_.allocator);
    }
    swap(tree_.nodes(), other.tree_.nodes());
  }
  friend void swap(Self& a, Self& b) noexcept(std::is_nothrow_swappable_v<key_compare>) {
    a.swap(b);
  }

  void clear() noexcept { tree_.clear(); }

  Insertion insert(const value_type& value) { return emplace_at_key(L::key_of(value), value); }
  Insertion insert(value_type&& value) {
    return emplace_at_key(L::key_of(value), std::move(value));
  }
  iterator insert(const_iterator /*hint*/, const value_type& value) {
    return position_of(insert(value));
  }
  iterator insert(const_iterator /*hint*/, value_type&& value) {
    return position_of(insert(std::move(value)));
  }

  /// Throws: the old elements stay, and some of the new ones may have been added.
  /// Cost: O(1) each for sorted input into an empty container, otherwise O(log n) each.
  template <std::input_iterator Input>
  void insert(Input first, Input last) {
    if (this->empty()) load_while_sorted(first, last);
    for (; first != last; ++first) emplace(*first);
  }
  void insert(std::initializer_list<value_type> values) { insert(values.begin(), values.end()); }

  template <class Pair>
    requires(L::kIsMap && std::is_constructible_v<value_type, Pair &&>)
  Insertion insert(Pair&& pair) {
    return emplace(std::forward<Pair>(pair));
  }
  template <class Pair>
    requires(L::kIsMap && std::is_constructible_v<value_type, Pair &&>)
  iterator insert(const_iterator /*hint*/, Pair&& pair) {
    return position_of(emplace(std::forward<Pair>(pair)));
  }

  std::conditional_t<L::kIsMulti, iterator, insert_return_type> insert(node_type&& node) {
    if constexpr (L::kIsMulti) {
      return insert_handle(node);
    } else {
      const auto [position, inserted] = insert_handle(node);
      return {position, inserted, std::move(node)};
    }
  }
  iterator insert(const_iterator /*hint*/, node_type&& node) {
    return position_of(insert_handle(node));
  }

  template <class... Args>
  Insertion emplace(Args&&... args) {
    if constexpr (sizeof...(Args) == 1 &&
                  (std::is_same_v<std::remove_cvref_t<Args>, value_type> && ...)) {
      return emplace_at_key(L::key_of(args...), std::forward<Args>(args)...);
    } else {
      node_type node;
      node.emplace(tree_.allocator, std::forward<Args>(args)...);
      return insert_own_handle(node);
    }
  }
  template <class... Args>
  iterator emplace_hint(const_iterator /*hint*/, Args&&... args) {
    return position_of(emplace(std::forward<Args>(args)...));
  }

  /// Erasing never allocates, but where keys are unique it compares, even given an iterator.
  /// Cost: O(log n), and for a range O(log n) for each leaf that it spans.
  iterator erase(const_iterator position) {
    Path path;
    btree::locate_cursor(tree_, cursor_of(position), path);
    return iterator(tree_, btree::erase_and_advance(tree_, path));
  }
  iterator erase(const_iterator first, const_iterator last) {
    const size_type from = btree::rank_of(tree_, cursor_of(first));
    btree::erase_ranks(tree_, from, btree::rank_of(tree_, cursor_of(last)));
    return this->nth(from);
  }
  template <class K = key_type>
    requires(!std::is_convertible_v<K, const_iterator>)
  size_type erase(const KeyArgument<K>& key) {
    if constexpr (Base::template kMatchesAtMostOne<K>) {
      Path path;
      if (!btree::locate_for_change(tree_, key, path)) return 0;
      btree::erase(tree_, path);
      return 1;
    } else {
      return btree::erase_equal(tree_, key);
    }
  }

  node_type extract(const_iterator position) {
    Path path;
    btree::locate_cursor(tree_, cursor_of(position), path);
    return take_element(path);
  }
  template <class K = key_type>
    requires(!std::is_convertible_v<K, const_iterator>)
  node_type extract(const KeyArgument<K>& key) {
    if constexpr (L::kIsMulti) {
      const const_iterator first = this->template find<K>(key);
      return first != this->cend() ? extract(first) : node_type();
    } else {
      Path path;
      return btree::locate(tree_, key, path) ? take_element(path) : node_type();
    }
  }

  /// Throws: each element is then in one of the two containers.
  /// Cost: O(log n) for each element of `source`.
  void merge(Self& source) { btree::merge(tree_, source.tree_); }
  void merge(Self&& source) { merge(source); }

  /// Keeps the keys up to and including `key`, and returns the rest.
  /// Cost: O(log n).
  template <class K = key_type>
  Self split(const KeyArgument<K>& key) {
    Self rest(tree_.less, tree_.allocator);
    Path path;
    path.end = btree::descend(tree_, btree::up_to(tree_, key), path.recorder());
    btree::SpareNodes<L> spare(tree_);
    btree::cut(tree_, path, rest.tree_, spare);
    return rest;
  }

  /// Keeps the first `count` elements, or all if there are fewer, and returns the rest.
  /// Cost: O(log n).
  Self split_at(size_type count) {
    Self rest(tree_.less, tree_.allocator);
    btree::SpareNodes<L> spare(tree_);
    btree::cut_at_rank(tree_, count, rest.tree_, spare);
    return rest;
  }

  /// Takes out and returns the keys from `low` up to but not including `high`.
  /// Cost: O(log n).
  template <class Low = key_type, class High = key_type>
  Self extract_range(const KeyArgument<Low>& low, const KeyArgument<High>& high) {
    return take_ranks(this->rank(low), this->rank(high));
  }

  /// The same for the elements from `first` up to but not including `last`.
  Self extract(const_iterator first, const_iterator last) {
    return take_ranks(btree::rank_of(tree_, cursor_of(first)),
                      btree::rank_of(tree_, cursor_of(last)));
  }

  /// Takes all of `other`, whose keys are all greater, or all smaller, than this container's.
  /// Where keys may repeat, the two ranges may also meet at one key. The elements of `other` then
  /// go last if that keeps the keys in order, and else first.
  /// Requires: both order their keys alike.
  /// Throws: InputError if the two ranges overlap, and nothing has changed.
  /// Cost: O(log n). With unequal allocators, the cost and guarantee are those of `merge`.
  void join(Self&& other) {
    const auto end = btree::end_to_join(tree_, other.tree_);
    if (!end) {
      throw InputError(L::kIsMulti ? "cannot join containers whose key ranges overlap: use merge"
                                   : "cannot join containers whose key ranges overlap: use unite");
    }
    absorb(*end, other.tree_);
  }

  /// Takes all of `other`. Where both have a key, this container's element stays.
  /// Requires: both order their keys alike.
  /// Throws: every key is then still in one of the two, with the element that would have stayed.
  /// Cost: O(min(n + m, m log n)) for sizes m <= n, and O(log n) if the ranges do not overlap.
  void unite(Self&& other)
    requires(!L::kIsMulti)
  {
    if (this != &other) btree::unite(tree_, other.tree_);
  }
  /// The same with copies of the elements of `other`.
  /// Throws: this container keeps its elements, and may have gained some.
  /// Cost: O(min(size() + m, m log size())) for m elements in `other`.
  void unite(const Self& other)
    requires(!L::kIsMulti)
  {
    if (this != &other) btree::unite_copy(tree_, other.tree_);
  }

  /// Keeps only the keys that `other` has too.
  /// Requires: both order their keys alike.
  /// Cost: O(min(n + m, m log n)) comparisons for sizes m <= n, and O(size()) besides.
  void intersect(const Self& other)
    requires(!L::kIsMulti)
  {
    btree::intersect(tree_, other.tree_);
  }

  /// Erases the keys that `other` has.
  /// Requires: both order their keys alike.
  /// Throws: some of those keys may have been erased, and no others.
  /// Cost: O(min(n + m, m log n)) for sizes m <= n.
  void subtract(const Self& other)
    requires(!L::kIsMulti)
  {
    btree::subtract(tree_, other.tree_);
  }

 protected:
  using Base::tree_;

  /// Leaves the comparator alone, since it may not be assignable.
  void assign(std::initializer_list<value_type> values) {
    Self fresh(values, tree_.less, tree_.allocator);
    clear();
    tree_.take_nodes(fresh.tree_);
  }

  /// Constructs an element from `args`, unless keys are unique and its `key` is present.
  template <class... Args>
  Insertion emplace_at_key(const key_type& key, Args&&... args) {
    return insert_with(
        key, [&](Slot* slot) { L::construct(tree_.allocator, slot, std::forward<Args>(args)...); });
  }

 private:
  static constexpr bool kMoveAssignsNodes =
      (Traits::propagate_on_container_move_assignment::value || Traits::is_always_equal::value) &&
      std::is_nothrow_copy_assignable_v<key_compare>;

  Insertion insertion(btree::Cursor<L> cursor, [[maybe_unused]] bool inserted) const noexcept {
    if constexpr (L::kIsMulti) {
      return iterator(tree_, cursor);
    } else {
      return {iterator(tree_, cursor), inserted};
    }
  }

  static iterator position_of(iterator position) noexcept { return position; }
  static iterator position_of(std::pair<iterator, bool> result) noexcept { return result.first; }

  template <class Make>
  Insertion insert_with(const key_type& key, Make make) {
    Path path;
    if (!btree::locate_for_insert(tree_, key, path)) return insertion(path.cursor(), false);
    return insertion(btree::insert(tree_, path, make), true);
  }

  Insertion insert_handle(node_type& node) {
    if (node.empty()) return insertion(btree::Cursor<L>::end(tree_), false);
    return insert_with(node.stored_key(),
                       [&](Slot* slot) { node.release_into(tree_.allocator, slot); });
  }

  Insertion insert_own_handle(node_type& node) {
    return insert_with(node.stored_key(), [&](Slot* slot) { node.release(slot); });
  }

  /// Consumes the input up to and including its first key that is out of order.
  template <class Input>
  void load_while_sorted(Input& first, const Input& last) {
    btree::Builder<L> builder(tree_);
    node_type node;
    for (; first != last && node.empty(); ++first) {
      node.emplace(tree_.allocator, *first);
      if (builder.accepts(node.stored_key())) {
        builder.push([&](Slot* slot) { node.release(slot); });
      } else if (builder.repeats(node.stored_key())) {
        node.reset();
      }
    }
    builder.finish(tree_);
    if (!node.empty()) insert_own_handle(node);
  }

  node_type take_element(const Path& path) noexcept {
    node_type node;
    node.adopt(tree_.allocator, path.slot());
    btree::remove_slots(tree_, path);
    return node;
  }

  Self take_ranks(size_type from, size_type to) {
    Self middle(tree_.less, tree_.allocator);
    btree::cut_out(tree_, from, to, middle.tree_);
    return middle;
  }

  /// Nodes can change hands only between equal allocators.
  void absorb(btree::End end, btree::Tree<L>& other) {
    if constexpr (!Traits::is_always_equal::value) {
      if (tree_.allocator != other.allocator) return btree::join_by_transfer(tree_, end, other);
    }
    btree::join(tree_, end, other);
  }
};

}  // namespace quintet::detail

namespace quintet {

/// As `std::erase_if`, for any of the ordered containers. Returns the number erased.
/// Throws: the elements already chosen have been erased.
template <class Self, class L, class Predicate>
std::size_t erase_if(detail::OrderedContainer<Self, L>& container, Predicate is_unwanted) {
  const std::size_t before = container.size();
  for (auto at = container.begin(); at != container.end();) {
    at = is_unwanted(*at) ? container.erase(at) : std::next(at);
  }
  return before - container.size();
}

}  // namespace quintet
