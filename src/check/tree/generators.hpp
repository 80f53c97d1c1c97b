#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "check/random.hpp"
#include "check/tree/reference.hpp"

namespace quintet::check {

/// The search tree that grows when distinct `keys` are inserted in this order.
TreeListing tree_by_insertion(std::span<const std::int64_t> keys);

/// Every search tree on the keys 1, 3, 5, ..., so that targets can fall on and between keys.
std::vector<TreeListing> all_search_trees(std::size_t nodes);

/// A tree of random shape on random keys. Requires: `low` to `high` holds at least `nodes` keys.
TreeListing random_search_tree(Random& random, std::size_t nodes, std::int64_t low,
                               std::int64_t high);

enum class ChainShape {
  kLeft,
  kRight,
  kZigzag,  ///< A split at the middle changes every link.
};

/// One path through the keys 0 to `nodes` - 1: catches recursion.
TreeListing chain_tree(std::size_t nodes, ChainShape shape);

}  // namespace quintet::check
