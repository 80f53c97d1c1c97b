#include "check/tree/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace quintet::check {
namespace {

using MaybeKey = std::optional<std::int64_t>;

/// A node by its own key and its neighbours', so that it can be compared between trees.
struct Family {
  std::int64_t key;
  MaybeKey parent;
  MaybeKey left;
  MaybeKey right;
};

std::string key_or_null(MaybeKey key) { return key ? std::to_string(*key) : "null"; }

/// The nodes of a search tree in key order.
std::vector<Family> families_of(const TreeListing& listing, std::string_view name) {
  const std::optional<PlainTree> tree = plain_tree(listing);
  if (!tree) throw Fault(fmt::format("{} lists a key that has no parent", name));
  const auto key_at = [&](std::size_t index) {
    return index == PlainNode::kNone ? MaybeKey() : MaybeKey((*tree)[index].key);
  };
  std::vector<Family> families;
  families.reserve(tree->size());
  for (const std::size_t index : nodes_in_order(*tree)) {
    const PlainNode& node = (*tree)[index];
    if (!families.empty() && families.back().key >= node.key) {
      throw Fault(fmt::format("{} is no search tree: {} stands to the left of {}", name,
                              families.back().key, node.key));
    }
    families.push_back({node.key, key_at(node.parent), key_at(node.left), key_at(node.right)});
  }
  return families;
}

/// Every node before and after a split, each at the same index in both.
struct Families {
  std::vector<Family> before;
  std::vector<Family> after;
};

Families check_partition(const TreeListing& tree, std::int64_t target,
                         const SplitListings& answer) {
  Families nodes{families_of(tree, "the input"), families_of(answer.low, "the first tree")};
  auto& [before, after] = nodes;
  const std::vector<Family> high = families_of(answer.high, "the second tree");
  if (!after.empty() && after.back().key > target) {
    throw Fault(
        fmt::format("the first tree holds {}, which is above {}", after.back().key, target));
  }
  if (!high.empty() && high.front().key <= target) {
    throw Fault(
        fmt::format("the second tree holds {}, which is not above {}", high.front().key, target));
  }
  after.insert(after.end(), high.begin(), high.end());
  const auto [had, has] = std::ranges::mismatch(before, after, {}, &Family::key, &Family::key);
  if (had != before.end() && (has == after.end() || had->key < has->key)) {
    throw Fault(fmt::format("key {} is in neither tree", had->key));
  }
  if (has != after.end()) throw Fault(fmt::format("key {} is not in the input", has->key));
  return nodes;
}

Verdict check_parents(const Families& nodes, std::int64_t target) {
  for (std::size_t i = 0; i < nodes.before.size(); ++i) {
    const Family& node = nodes.before[i];
    if (!node.parent || (*node.parent > target) != (node.key > target)) continue;
    if (nodes.after[i].parent != node.parent) {
      throw Fault(fmt::format("{} lands on the side of its parent {}, but is no longer its child",
                              node.key, *node.parent));
    }
  }
  return {.checked = {fmt::format("the two search trees part the input's keys at {}", target),
                      "every child on its parent's side keeps that parent"}};
}

std::string link_name(const ChangedLink& link) {
  return fmt::format("the {} link of {}", link.is_right ? "right" : "left", link.parent);
}

void check_links(const Families& nodes, std::vector<ChangedLink> listed) {
  std::vector<ChangedLink> changed;
  for (std::size_t i = 0; i < nodes.before.size(); ++i) {
    const Family& was = nodes.before[i];
    const Family& is = nodes.after[i];
    if (was.left != is.left) changed.push_back({was.key, false, was.left, is.left});
    if (was.right != is.right) changed.push_back({was.key, true, was.right, is.right});
  }
  const auto place = [](const ChangedLink& link) { return std::pair(link.parent, link.is_right); };
  std::ranges::sort(listed, {}, place);
  if (const auto twice = std::ranges::adjacent_find(listed, {}, place); twice != listed.end()) {
    throw Fault(fmt::format("{} is listed twice", link_name(*twice)));
  }
  const auto [truth, claim] = std::ranges::mismatch(changed, listed);
  if (truth != changed.end() && (claim == listed.end() || place(*truth) <= place(*claim))) {
    throw Fault(fmt::format("{} changed from {} to {}, but is not listed so", link_name(*truth),
                            key_or_null(truth->old_child), key_or_null(truth->new_child)));
  }
  if (claim != listed.end()) {
    throw Fault(fmt::format("{} is listed, but did not change", link_name(*claim)));
  }
}

}  // namespace

Verdict check_split(const TreeListing& tree, std::int64_t target, const SplitListings& answer) {
  return check_parents(check_partition(tree, target, answer), target);
}

Verdict check_split(const TreeListing& tree, std::int64_t target, const SplitListings& answer,
                    const std::vector<ChangedLink>& relinked) {
  const Families nodes = check_partition(tree, target, answer);
  Verdict verdict = check_parents(nodes, target);
  check_links(nodes, relinked);
  verdict.checked.emplace_back("the listed links are exactly those that changed");
  return verdict;
}

}  // namespace quintet::check
