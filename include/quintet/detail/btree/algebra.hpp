#pragma once

// Union, intersection and difference in place. Trees of like size are walked side by side; a much
// smaller one is looked up in the larger, key by key.
//
// A walk first only compares, and writes down a plan. Then it allocates, and only then moves
// elements, so that a throw finds both trees as they were.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "quintet/detail/btree/builder.hpp"
#include "quintet/detail/btree/splice.hpp"

namespace quintet::detail::btree {

/// Which of two trees hold a key.
enum class Holder : unsigned char { kMine = 1, kTheirs = 2, kBoth = 3 };

/// The holder of each key, in order.
template <class L>
using Plan = std::vector<Holder, typename L::Traits::template rebind_alloc<Holder>>;

template <class L>
Plan<L> make_plan(const Tree<L>& tree, std::size_t steps) {
  return Plan<L>(steps, Holder::kMine, typename Plan<L>::allocator_type(tree.allocator));
}

/// Whether looking up each key of `small` beats walking all of `large`.
template <class L>
bool is_much_smaller(const Tree<L>& small, const Tree<L>& large) noexcept {
  return small.size * std::bit_width(large.size) < large.size;
}

template <class L>
Plan<L> plan_by_walking(const Tree<L>& tree, const Tree<L>& other) {
  Plan<L> plan = btree::make_plan(tree, tree.size + other.size);
  Holder* step = plan.data();
  auto mine = Cursor<L>::begin(tree);
  auto theirs = Cursor<L>::begin(other);
  const auto my_end = Cursor<L>::end(tree);
  const auto their_end = Cursor<L>::end(other);
  while (mine != my_end && theirs != their_end) {
    const bool mine_first = tree.less(mine.key(), theirs.key());
    // For plain keys a needless comparison costs less than a branch.
    const bool theirs_first = (L::kPlainKeys || !mine_first) && tree.less(theirs.key(), mine.key());
    *step++ = static_cast<Holder>(int{!theirs_first} + 2 * int{!mine_first});
    mine.advance(!theirs_first);
    theirs.advance(!mine_first);
  }
  for (; mine != my_end; mine.advance()) *step++ = Holder::kMine;
  for (; theirs != their_end; theirs.advance()) *step++ = Holder::kTheirs;
  plan.resize(static_cast<std::size_t>(step - plan.data()));
  return plan;
}

/// For each key of `tree`, whether `other` holds it too.
template <class L>
Plan<L> plan_for_own_keys(const Tree<L>& tree, const Tree<L>& other) {
  if (btree::is_much_smaller(tree, other)) {
    Plan<L> plan = btree::make_plan(tree, tree.size);
    auto mine = Cursor<L>::begin(tree);
    for (Holder& step : plan) {
      if (btree::find(other, mine.key()) != Cursor<L>::end(other)) step = Holder::kBoth;
      mine.advance();
    }
    return plan;
  }
  if (btree::is_much_smaller(other, tree)) {
    Plan<L> plan = btree::make_plan(tree, tree.size);
    for (auto theirs = Cursor<L>::begin(other); theirs != Cursor<L>::end(other); theirs.advance()) {
      Path<L> path;
      if (btree::locate(tree, theirs.key(), path)) plan[btree::rank_of(tree, path)] = Holder::kBoth;
    }
    return plan;
  }
  Plan<L> plan = btree::plan_by_walking(tree, other);
  std::erase(plan, Holder::kTheirs);
  return plan;
}

/// Rebuilds `tree` from those of its elements whose step in the plan is `kept`.
template <class L>
void retain(Tree<L>& tree, const Plan<L>& plan, Holder kept) {
  const auto size = static_cast<std::size_t>(std::count(plan.begin(), plan.end(), kept));
  if (size == tree.size) return;
  Builder<L> builder(tree);
  builder.reserve(size);
  auto mine = Cursor<L>::begin(tree);
  for (const Holder step : plan) {
    if (step == kept) {
      builder.push([&](typename L::Slot* slot) { L::relocate(slot, mine.slot); });
    } else {
      L::destroy(tree.allocator, mine.slot);
    }
    mine.advance();
  }
  tree.free_nodes();
  builder.finish(tree);
}

template <class L>
void intersect(Tree<L>& tree, const Tree<L>& other) {
  btree::retain(tree, btree::plan_for_own_keys(tree, other), Holder::kBoth);
}

template <class L>
void subtract(Tree<L>& tree, const Tree<L>& other) {
  if (!btree::is_much_smaller(other, tree)) {
    return btree::retain(tree, btree::plan_for_own_keys(tree, other), Holder::kMine);
  }
  for (auto theirs = Cursor<L>::begin(other); theirs != Cursor<L>::end(other); theirs.advance()) {
    Path<L> path;
    if (btree::locate(tree, theirs.key(), path)) btree::erase(tree, path);
  }
}

/// Moves one element to another tree, whose allocator may differ.
template <class L>
void transfer(Tree<L>& tree, const Path<L>& to, Tree<L>& source, const Path<L>& from) {
  btree::insert(tree, to, [&](typename L::Slot* slot) {
    L::transfer(tree.allocator, slot, source.allocator, from.slot());
  });
  btree::remove_slots(source, from);
}

/// Moves each element of `source` that `tree` can take, one at a time.
template <class L>
void merge(Tree<L>& tree, Tree<L>& source) {
  for (std::size_t rank = 0; rank < source.size && &tree != &source;) {
    Path<L> from;
    Path<L> to;
    btree::locate_rank(source, rank, from);
    if (btree::locate_for_insert(tree, L::key(*from.slot()), to)) {
      btree::transfer(tree, to, source, from);
    } else {
      ++rank;
    }
  }
}

/// As `join`, for unequal allocators.
template <class L>
void join_by_transfer(Tree<L>& tree, End end, Tree<L>& source) {
  if (end == End::kBack) return btree::merge(tree, source);
  // `merge` would put these after their equals.
  while (source.size > 0) {
    Path<L> from;
    Path<L> to;
    btree::locate_rank(source, source.size - 1, from);
    btree::locate_end(tree, End::kFront, to);
    btree::transfer(tree, to, source, from);
  }
}

template <class L>
void unite_by_walking(Tree<L>& tree, Tree<L>& other) {
  const Plan<L> plan = btree::plan_by_walking(tree, other);
  Builder<L> builder(tree);
  builder.reserve(plan.size());
  auto mine = Cursor<L>::begin(tree);
  auto theirs = Cursor<L>::begin(other);
  for (const Holder step : plan) {
    // An index, where a condition would be compiled to a branch that cannot be predicted.
    typename L::Slot* const sources[] = {mine.slot, theirs.slot};
    builder.push([&](auto* slot) { L::relocate(slot, sources[step == Holder::kTheirs]); });
    if (step == Holder::kBoth) L::destroy(other.allocator, theirs.slot);
    mine.advance(step != Holder::kTheirs);
    theirs.advance(step != Holder::kMine);
  }
  tree.free_nodes();
  other.free_nodes();
  builder.finish(tree);
}

/// For plain elements: copies leave both trees whole until the end, so one pass needs no plan.
template <class L>
void unite_by_copying(Tree<L>& tree, const Tree<L>& other) {
  using Slot = typename L::Slot;
  Tree<L> result(tree.less, tree.allocator);
  Builder<L> builder(tree);
  auto mine = Cursor<L>::begin(tree);
  auto theirs = Cursor<L>::begin(other);
  while (!mine.is_end() && !theirs.is_end()) {
    builder.push_run([&](Slot* slot, Slot* limit) {
      Slot* a = mine.slot;
      Slot* b = theirs.slot;
      Slot* const a_end = mine.leaf_end();
      Slot* const b_end = theirs.leaf_end();
      do {
        const bool a_first = tree.less(L::key(*a), L::key(*b));
        const bool b_first = tree.less(L::key(*b), L::key(*a));
        const Slot from_a = *a;
        const Slot from_b = *b;
        L::construct(tree.allocator, slot++, Slot(b_first ? from_b : from_a));
        a += static_cast<std::size_t>(!b_first);
        b += static_cast<std::size_t>(!a_first);
      } while (a != a_end && b != b_end && slot != limit);
      mine.slot = a;
      theirs.slot = b;
      return slot;
    });
    mine.advance(false);
    theirs.advance(false);
  }
  builder.push_copies(mine.is_end() ? theirs : mine);
  builder.finish(result);
  tree.clear();
  tree.take_nodes(result);
}

/// Moves all of `other` into `tree`, whose own element stays where both have a key.
template <class L>
void unite(Tree<L>& tree, Tree<L>& other) {
  const bool can_share_nodes = tree.allocator == other.allocator;
  if (const auto end = btree::end_to_join(tree, other); end && can_share_nodes) {
    btree::join(tree, *end, other);
  } else if (!can_share_nodes || btree::is_much_smaller(other, tree)) {
    btree::merge(tree, other);
    other.clear();
  } else if (btree::is_much_smaller(tree, other)) {
    btree::subtract(other, tree);
    btree::merge(other, tree);
    tree.take_nodes(other);
  } else if constexpr (L::kPlainValues) {
    btree::unite_by_copying(tree, other);
    other.clear();
  } else {
    btree::unite_by_walking(tree, other);
  }
}

/// The same with copies of the elements of `other`.
template <class L>
void unite_copy(Tree<L>& tree, const Tree<L>& other) {
  if constexpr (L::kPlainValues) {
    if (!btree::is_much_smaller(other, tree)) return btree::unite_by_copying(tree, other);
  }
  Tree<L> copy(other.less, tree.allocator);
  btree::copy_elements(copy, other);
  // `unite` would move a small tree into the copy, to be lost with it on a throw.
  if (tree.size > 0 && btree::is_much_smaller(tree, copy)) {
    btree::unite_by_walking(tree, copy);
  } else {
    btree::unite(tree, copy);
  }
}

}  // namespace quintet::detail::btree
