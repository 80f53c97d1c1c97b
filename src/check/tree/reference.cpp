#include "check/tree/reference.hpp"

#include <algorithm>
#include <array>

namespace quintet::check {

std::optional<PlainTree> plain_tree(const TreeListing& listing) {
  PlainTree tree;
  for (std::size_t index = 0; index < listing.size(); ++index) {
    if (!listing[index]) continue;
    PlainNode node{*listing[index]};
    if (index > 0) {
      // Entries 2k + 1 and 2k + 2 are the children of the k-th node.
      node.parent = (index - 1) / 2;
      if (node.parent >= tree.size()) return std::nullopt;
      (index % 2 == 1 ? tree[node.parent].left : tree[node.parent].right) = tree.size();
    }
    tree.push_back(node);
  }
  return tree;
}

TreeListing tree_listing(const PlainTree& tree, std::size_t root) {
  if (root >= tree.size()) return {};
  TreeListing listing;
  std::vector<std::size_t> queue{root};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    listing.emplace_back();
    if (queue[next] == PlainNode::kNone) continue;
    const PlainNode& node = tree[queue[next]];
    listing.back() = node.key;
    queue.push_back(node.left);
    queue.push_back(node.right);
  }
  while (!listing.back()) listing.pop_back();
  return listing;
}

std::vector<std::size_t> nodes_in_order(const PlainTree& tree) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> waiting;
  std::size_t node = tree.empty() ? PlainNode::kNone : 0;
  while (node != PlainNode::kNone || !waiting.empty()) {
    for (; node != PlainNode::kNone; node = tree[node].left) waiting.push_back(node);
    order.push_back(waiting.back());
    waiting.pop_back();
    node = tree[order.back()].right;
  }
  return order;
}

bool is_search_tree(const TreeListing& listing) {
  const std::optional<PlainTree> tree = plain_tree(listing);
  if (!tree) return false;
  const std::vector<std::size_t> order = nodes_in_order(*tree);
  const auto fails_to_rise = [&](std::size_t a, std::size_t b) {
    return (*tree)[a].key >= (*tree)[b].key;
  };
  return std::ranges::adjacent_find(order, fails_to_rise) == order.end();
}

SplitListings reference_split(const TreeListing& listing, std::int64_t target) {
  using BySide = std::array<std::size_t, 2>;
  constexpr BySide kNeither{PlainNode::kNone, PlainNode::kNone};
  const PlainTree before = plain_tree(listing).value();
  PlainTree after;
  BySide roots = kNeither;
  std::vector<BySide> nearest;  // For each node, the lowest node of each side at or above it.
  for (const PlainNode& node : before) {
    const std::size_t index = after.size();
    const std::size_t side = node.key > target ? 1 : 0;
    BySide above = index == 0 ? kNeither : nearest[node.parent];
    const std::size_t parent = above[side];
    after.push_back({.key = node.key, .parent = parent});
    if (parent == PlainNode::kNone) {
      roots[side] = index;
    } else {
      (node.key < after[parent].key ? after[parent].left : after[parent].right) = index;
    }
    above[side] = index;
    nearest.push_back(above);
  }
  return {tree_listing(after, roots[0]), tree_listing(after, roots[1])};
}

}  // namespace quintet::check
