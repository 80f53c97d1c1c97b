#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>

#include "check/tree/generators.hpp"
#include "check/tree/witness.hpp"
#include "quintet/tree.hpp"

namespace quintet::tree {
namespace {

using std::nullopt;
using testing::HasSubstr;

/// The contest's node, as it is.
struct TreeNode {
  int val;
  TreeNode* left;
  TreeNode* right;
  explicit TreeNode(int x) : val(x), left(nullptr), right(nullptr) {}
};

void expect_true_split(const LevelOrder& listing, Key target) {
  const Tree tree(listing);
  const Split result = split(tree, target);
  const check::SplitListings answer{result.low.level_order(), result.high.level_order()};
  ASSERT_TRUE(answer == check::reference_split(listing, target)) << "at " << target;
  std::vector<check::ChangedLink> links;
  links.reserve(result.relinked.size());
  for (const Relink& link : result.relinked) {
    links.push_back({link.parent, link.side == Side::right, link.old_child, link.new_child});
  }
  ASSERT_NO_THROW(check::check_split(listing, target, answer, links));
  ASSERT_TRUE(tree.level_order() == listing);
}

std::string rejection_of(const LevelOrder& listing) {
  try {
    const Tree tree(listing);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Split, SolvesTheExample) {
  const Split result = split(Tree(LevelOrder{4, 2, 6, 1, 3, 5, 7}), 2);
  EXPECT_EQ(result.low.level_order(), (LevelOrder{2, 1}));
  EXPECT_EQ(result.high.level_order(), (LevelOrder{4, 3, 6, nullopt, nullopt, 5, 7}));
  EXPECT_EQ(result.relinked,
            (std::vector<Relink>{{4, Side::left, 2, 3}, {2, Side::right, 3, nullopt}}));
}

TEST(Split, MatchesTheReferenceOnAllTreesUpToEightNodes) {
  const std::vector<std::size_t> catalan{1, 1, 2, 5, 14, 42, 132, 429, 1430};
  for (Key nodes = 0; nodes <= 8; ++nodes) {
    const auto trees = check::all_search_trees(nodes);
    ASSERT_EQ(trees.size(), catalan[nodes]);
    for (const LevelOrder& listing : trees) {
      for (Key target = 0; target <= 2 * nodes; ++target) {
        ASSERT_NO_FATAL_FAILURE(expect_true_split(listing, target));
      }
    }
  }
}

TEST(Split, MatchesTheReferenceOnRandomTrees) {
  check::Random random(1);
  for (int round = 0; round < 200; ++round) {
    const LevelOrder listing = check::random_search_tree(random, random.below(300U), -500, 500);
    ASSERT_NO_FATAL_FAILURE(expect_true_split(listing, random.between(-510, 510)));
  }
}

TEST(Split, TakesTheExtremeKeys) {
  constexpr Key kMin = std::numeric_limits<Key>::min();
  constexpr Key kMax = std::numeric_limits<Key>::max();
  for (const Key target : {kMin, Key{-1}, kMax - 1, kMax}) {
    expect_true_split({kMin, nullopt, kMax, 0}, target);
  }
}

TEST(Split, TakesAChainOfAMillionNodes) {
  expect_true_split(check::chain_tree(1'000'000, check::ChainShape::kZigzag), 499'999);
}

TEST(Split, SidesOutliveTheTreeAndSplitAgain) {
  const Tree side = split(Tree(LevelOrder{4, 2, 6, 1, 3, 5, 7}), 2).high;
  const Tree middle = split(side, 5).low;
  EXPECT_EQ(middle.level_order(), (LevelOrder{4, 3, 5}));
}

TEST(Split, RelinksTheContestsNodesInPlace) {
  TreeNode one(1);
  TreeNode two(2);
  TreeNode three(3);
  three.left = &one;
  one.right = &two;
  const auto [low, high] = split(&three, 1);
  EXPECT_EQ(low, &one);
  EXPECT_EQ(high, &three);
  EXPECT_EQ(one.right, nullptr);
  EXPECT_EQ(three.left, &two);
  EXPECT_EQ(split(static_cast<TreeNode*>(nullptr), 1).low, nullptr);
}

TEST(Split, ComparesSignedWithUnsignedByValue) {
  TreeNode node(-1);
  EXPECT_EQ(split(&node, std::size_t{0}).low, &node);
}

TEST(Split, TakesNodesWithOtherMembers) {
  struct Word {
    std::string text;
    Word* before = nullptr;
    Word* after = nullptr;
  };
  Word pear{"pear"};
  Word fig{"fig", nullptr, &pear};
  const auto [low, high] = split(&fig, "kiwi", &Word::text, &Word::before, &Word::after);
  EXPECT_EQ(low, &fig);
  EXPECT_EQ(high, &pear);
  EXPECT_EQ(fig.after, nullptr);
}

TEST(Tree, NamesTheCauseAndPlaceOfABadListing) {
  EXPECT_EQ(rejection_of({5, 1, 7, nullopt, nullopt, 3, 8}),
            "key 3 at index 5 is out of search order: it lies in the right subtree of 5, so it "
            "must be greater");
  EXPECT_THAT(rejection_of({5, 6}), HasSubstr("left subtree of 5"));
  EXPECT_THAT(rejection_of({5, 1, 7, nullopt, 5}), HasSubstr("key 5 at index 4 is repeated"));
  EXPECT_THAT(rejection_of({nullopt, 1}), HasSubstr("key 1 at index 1 has no parent"));
}

TEST(Tree, AcceptsExactlyTheSearchTreesAmongAllShortListings) {
  for (int code = 0; code < 5 * 5 * 5 * 5 * 5 * 5; ++code) {
    LevelOrder listing;
    for (int rest = code; listing.size() < 6; rest /= 5) {
      listing.push_back(rest % 5 == 0 ? nullopt : std::optional<Key>(rest % 5));
    }
    ASSERT_EQ(rejection_of(listing).empty(), check::is_search_tree(listing)) << code;
  }
}

}  // namespace
}  // namespace quintet::tree
