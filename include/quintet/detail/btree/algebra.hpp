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

/// Moves each element of `source` whose key `tree` lacks, one at a time. The allocators may differ.
template <class L>
void merge(Tree<L>& tree, Tree<L>& source) {
  for (std::size_t rank = 0; rank < source.size;) {
    Path<L> from;
    Path<L> to;
    btree::locate_rank(source, rank, from);
    if (btree::locate_for_change(tree, L::key(*from.slot()), to)) {
      ++rank;
      continue;
    }
    btree::insert(tree, to, [&](typename L::Slot* slot) {
      L::transfer(tree.allocator, slot, source.allocator, from.slot());
    });
    btree::remove_slots(source, from);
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
  } else {
    btree::unite_by_walking(tree, other);
  }
}

}  // namespace quintet::detail::btree
