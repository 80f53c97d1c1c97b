#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "check/contest/lines.hpp"
#include "check/contest/problem.hpp"
#include "check/tree/generators.hpp"
#include "check/tree/witness.hpp"

namespace quintet::check {
namespace {

constexpr std::size_t kMostNodes = 50;
constexpr std::int64_t kLargestKey = 1000;

/// A search tree's keys in level order. Inserted in that order, they give the tree again.
using LevelKeys = std::vector<std::int64_t>;

struct SplitCase {
  LevelKeys keys;
  std::int64_t target = 0;
};

SplitCase split_case_in(const Case& line) {
  const std::vector<int> numbers = numbers_in(line);
  return {{numbers.begin(), numbers.end() - 1}, numbers.back()};
}

Cases split_examples(Random& /*random*/) { return {"[4,2,6,1,3,5,7] 2", "[1] 1"}; }

/// Every shape of up to 5 nodes, with the target on each key and in each gap.
Cases small_trees(Random& /*random*/) {
  Cases cases;
  for (std::int64_t nodes = 1; nodes <= 5; ++nodes) {
    for (const TreeListing& tree : all_search_trees(nodes)) {
      for (std::int64_t target = 0; target <= 2 * nodes; ++target) {
        cases.push_back(split_line(tree, target));
      }
    }
  }
  return cases;
}

/// Trees of 6 to 20 nodes on the keys `kLow` to `kHigh`. The target is `kOffset` above some key.
template <int kLow, int kHigh, int kOffset>
Cases trees_split_near_a_key(Random& random) {
  Cases cases;
  for (std::size_t nodes = 6; nodes <= 20; ++nodes) {
    for (int i = 0; i < 6; ++i) {
      const TreeListing tree = random_search_tree(random, nodes, kLow, kHigh);
      const std::int64_t key = tree[random.below(tree.size())].value_or(*tree[0]);
      cases.push_back(split_line(tree, key + kOffset));
    }
  }
  return cases;
}

Cases zigzag_trees(Random& /*random*/) {
  Cases cases;
  for (std::int64_t nodes = 6; nodes <= 20; ++nodes) {
    cases.push_back(split_line(chain_tree(nodes, ChainShape::kZigzag), nodes / 2));
  }
  return cases;
}

/// Trees that hold both ends of the range of keys, split at those ends and between them.
Cases trees_with_extreme_keys(Random& random) {
  Cases cases;
  for (LevelKeys keys{0, kLargestKey}; keys.size() <= 12; keys.push_back(std::ssize(keys) * 80)) {
    random.shuffle(keys);
    for (const std::int64_t target : {std::int64_t{0}, kLargestKey / 2, kLargestKey}) {
      cases.push_back(split_line(tree_by_insertion(keys), target));
    }
  }
  return cases;
}

Cases largest_trees(Random& random) {
  Cases cases;
  for (const ChainShape shape : {ChainShape::kLeft, ChainShape::kRight, ChainShape::kZigzag}) {
    for (const std::int64_t target : {0, 24, 49}) {
      cases.push_back(split_line(chain_tree(kMostNodes, shape), target));
    }
  }
  for (int i = 0; i < 100; ++i) {
    const TreeListing tree = random_search_tree(random, kMostNodes, 0, kLargestKey);
    cases.push_back(split_line(tree, random.below(kLargestKey + 1)));
  }
  return cases;
}

std::string split_answer(const Case& line) {
  const auto [keys, target] = split_case_in(line);
  return trees_line(reference_split(tree_by_insertion(keys), target));
}

/// Reads `2,null,3`.
std::optional<TreeListing> parse_listing(std::string_view text) {
  TreeListing listing;
  while (!text.empty()) {
    const std::string item(text.substr(0, text.find(',')));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    listing.emplace_back();
    if (item == "null" || item == "None") continue;
    const char* const end = item.data() + item.size();
    const auto [stop, error] = std::from_chars(item.data(), end, listing.back().emplace());
    if (error != std::errc() || stop != end) return std::nullopt;
  }
  return listing;
}

/// Reads `[[2,1],[3]]`, with any spaces.
std::optional<SplitListings> parse_two_trees(std::string text) {
  std::erase(text, ' ');
  const std::size_t middle = text.find("],[");
  if (!text.starts_with("[[") || !text.ends_with("]]") || middle == std::string::npos) {
    return std::nullopt;
  }
  const auto first = parse_listing(text.substr(2, middle - 2));
  const auto second = parse_listing(text.substr(middle + 3, text.size() - middle - 5));
  if (!first || !second) return std::nullopt;
  return SplitListings{*first, *second};
}

std::optional<std::string> split_fault(const Case& line, std::string_view answer) {
  std::optional<SplitListings> trees = parse_two_trees(std::string(answer));
  if (!trees) return "the answer is not two trees in level order";
  const auto [keys, target] = split_case_in(line);
  const auto side_of_root = [target = target](const TreeListing& tree) {
    return tree.empty() || !tree[0] ? 0 : *tree[0] <= target ? -1 : 1;
  };
  const bool exchanged = side_of_root(trees->low) > side_of_root(trees->high);
  if (exchanged) std::swap(trees->low, trees->high);
  try {
    check_split(tree_by_insertion(keys), target, *trees);
    return std::nullopt;
  } catch (const Fault& fault) {
    return fmt::format("{}{}", exchanged ? "with the two trees exchanged, " : "", fault.what());
  }
}

Cases smaller_trees(const Case& line) {
  const SplitCase given = split_case_in(line);
  Cases cases;
  for (std::size_t count = given.keys.size() / 2; count > 0; count /= 2) {
    for (std::size_t end = given.keys.size(); end >= count; end -= count) {
      LevelKeys keys = given.keys;
      keys.erase(keys.begin() + (end - count), keys.begin() + end);
      cases.push_back(split_line(tree_by_insertion(keys), given.target));
    }
  }

  // Then the same shape on lower numbers: all at once, and one at a time. The target may meet a
  // key.
  std::set<std::int64_t> numbers(given.keys.begin(), given.keys.end());
  numbers.insert(given.target);
  const auto add_renumbered = [&](const auto& renumber) {
    LevelKeys keys = given.keys;
    for (std::int64_t& key : keys) key = renumber(key);
    cases.push_back(split_line(tree_by_insertion(keys), renumber(given.target)));
  };
  if (*numbers.rbegin() >= std::ssize(numbers)) {
    add_renumbered(
        [&](std::int64_t number) { return std::distance(numbers.begin(), numbers.find(number)); });
  }
  const bool target_is_key = numbers.size() == given.keys.size();
  for (std::int64_t below = -1; const std::int64_t lowered : numbers) {
    const bool may_meet =
        below >= 0 && !target_is_key && (below == given.target || lowered == given.target);
    for (std::int64_t step = lowered - below - (may_meet ? 0 : 1); step > 0; step /= 2) {
      add_renumbered([&](std::int64_t number) { return number - (number == lowered ? step : 0); });
    }
    below = lowered;
  }
  return cases;
}

}  // namespace

Problem split_problem() {
  return {
      .name = "split",
      .method = "splitBST",
      .returns = "two TreeNodes, the roots of the two trees",
      .suites = {{kExamples, split_examples},
                 {kSmallCases, small_trees},
                 {"rebuilds-the-trees", trees_split_near_a_key<1, 40, 1>},
                 {"sends-the-target-to-the-high-side", trees_split_near_a_key<1, 999, 0>},
                 {"assumes-the-target-is-a-key", trees_split_near_a_key<1, 999, -1>},
                 {"cuts-only-one-link", zigzag_trees},
                 {"takes-a-key-for-null", trees_with_extreme_keys},
                 {kLargestCases, largest_trees}},
      .expected = split_answer,
      .fault = split_fault,
      .smaller = smaller_trees,
      .scale = {"the number of nodes",
                "node",
                {2, 4, 6, 8, 12, 16, 20, 24, 32, 40, kMostNodes},
                [](Random& /*random*/, int nodes) {
                  return split_line(chain_tree(nodes, ChainShape::kZigzag), nodes / 2);
                }},
  };
}

}  // namespace quintet::check
