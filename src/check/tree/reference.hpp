#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace quintet::check {

/// A tree in the contest's level order, with nothing for `null`.
using TreeListing = std::vector<std::optional<std::int64_t>>;

/// A binary tree as an array in which every parent stands before its children.
struct PlainNode {
  static constexpr std::size_t kNone = SIZE_MAX;

  std::int64_t key = 0;
  std::size_t left = kNone;
  std::size_t right = kNone;
  std::size_t parent = kNone;
};
using PlainTree = std::vector<PlainNode>;

/// The listed tree with its root at 0, or nothing if a key has no parent. Order is not checked.
std::optional<PlainTree> plain_tree(const TreeListing& listing);

/// The level order of the subtree at `root`, without trailing nulls.
TreeListing tree_listing(const PlainTree& tree, std::size_t root = 0);

/// The indices of the nodes from left to right.
std::vector<std::size_t> nodes_in_order(const PlainTree& tree);

/// Whether the listing is a tree whose keys rise strictly from left to right.
bool is_search_tree(const TreeListing& listing);

struct SplitListings {
  TreeListing low;   ///< Keys up to and including the target.
  TreeListing high;  ///< Keys above it.

  friend bool operator==(const SplitListings&, const SplitListings&) = default;
};

/// Visits every node and hangs it under its nearest ancestor on the same side of `target`.
/// Requires: `is_search_tree(listing)`.
SplitListings reference_split(const TreeListing& listing, std::int64_t target);

}  // namespace quintet::check
