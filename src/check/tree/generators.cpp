#include "check/tree/generators.hpp"

#include <set>

namespace quintet::check {
namespace {

using InsertionOrder = std::vector<std::int64_t>;

/// One order of insertion for each shape of tree on `nodes` keys, two apart, from `first`.
std::vector<InsertionOrder> all_preorders(std::int64_t first, std::int64_t nodes) {
  if (nodes == 0) return {{}};
  std::vector<InsertionOrder> orders;
  for (std::int64_t smaller = 0; smaller < nodes; ++smaller) {
    const std::int64_t root = first + 2 * smaller;
    const std::vector<InsertionOrder> rights = all_preorders(root + 2, nodes - smaller - 1);
    for (const InsertionOrder& left : all_preorders(first, smaller)) {
      for (const InsertionOrder& right : rights) {
        InsertionOrder& order = orders.emplace_back(1, root);
        order.insert(order.end(), left.begin(), left.end());
        order.insert(order.end(), right.begin(), right.end());
      }
    }
  }
  return orders;
}

}  // namespace

TreeListing tree_by_insertion(std::span<const std::int64_t> keys) {
  PlainTree tree;
  for (const std::int64_t key : keys) {
    PlainNode node{key};
    for (std::size_t at = 0; at < tree.size();) {
      std::size_t& child = key < tree[at].key ? tree[at].left : tree[at].right;
      if (child == PlainNode::kNone) child = tree.size();
      node.parent = at;
      at = child;
    }
    tree.push_back(node);
  }
  return tree_listing(tree);
}

std::vector<TreeListing> all_search_trees(std::size_t nodes) {
  std::vector<TreeListing> trees;
  for (const InsertionOrder& order : all_preorders(1, static_cast<std::int64_t>(nodes))) {
    trees.push_back(tree_by_insertion(order));
  }
  return trees;
}

TreeListing random_search_tree(Random& random, std::size_t nodes, std::int64_t low,
                               std::int64_t high) {
  std::set<std::int64_t> seen;
  InsertionOrder order;
  while (order.size() < nodes) {
    const std::int64_t key = random.between(low, high);
    if (seen.insert(key).second) order.push_back(key);
  }
  return tree_by_insertion(order);
}

TreeListing chain_tree(std::size_t nodes, ChainShape shape) {
  PlainTree tree;
  std::int64_t low = 0;
  std::int64_t high = static_cast<std::int64_t>(nodes) - 1;
  for (std::size_t depth = 0; depth < nodes; ++depth) {
    const bool goes_right =
        shape == ChainShape::kRight || (shape == ChainShape::kZigzag && depth % 2 == 0);
    PlainNode node{goes_right ? low++ : high--};
    if (depth + 1 < nodes) (goes_right ? node.right : node.left) = depth + 1;
    tree.push_back(node);
  }
  return tree_listing(tree);
}

}  // namespace quintet::check
