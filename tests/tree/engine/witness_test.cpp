#include "check/tree/witness.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "check/tree/generators.hpp"
#include "quintet/tree.hpp"

namespace quintet::check {
namespace {

struct SplitClaim {
  TreeListing tree;
  std::int64_t target = 0;
  SplitListings answer;
  std::vector<ChangedLink> links;

  void check() const { check_split(tree, target, answer, links); }
};

/// A true claim on even keys, with keys on both sides.
SplitClaim random_split_claim(Random& random) {
  SplitClaim claim;
  claim.tree = random_search_tree(random, random.between(2U, 30U), -40, 40);
  for (auto& key : claim.tree) key = key ? std::optional(2 * *key) : key;
  const tree::Tree tree(claim.tree);
  tree::Split split;
  while (split.relinked.empty()) split = tree::split(tree, claim.target = random.between(-80, 80));
  claim.answer = {split.low.level_order(), split.high.level_order()};
  for (const tree::Relink& link : split.relinked) {
    claim.links.push_back(
        {link.parent, link.side == tree::Side::right, link.old_child, link.new_child});
  }
  random.shuffle(claim.links);
  return claim;
}

TreeListing& any_side(SplitClaim& claim, Random& random) {
  return random.chance(0.5) ? claim.answer.low : claim.answer.high;
}

TEST(SplitWitness, AcceptsTrueClaimsAndRejectsEachKindOfAlteredOne) {
  using Alteration = void (*)(SplitClaim&, Random&);
  const std::pair<const char*, Alteration> alterations[] = {
      {"sides swapped", [](auto& c, auto&) { std::swap(c.answer.low, c.answer.high); }},
      {"key lost", [](auto& c, auto& random) { any_side(c, random).pop_back(); }},
      {"key changed", [](auto& c, auto& random) { --*any_side(c, random).back(); }},
      {"key added", [](auto& c, auto& random) { any_side(c, random).emplace_back(999); }},
      {"orphan added",
       [](auto& c, auto& random) {
         TreeListing& side = any_side(c, random);
         side.resize(100);
         side.emplace_back(1);
       }},
      {"input changed", [](auto& c, auto&) { ++*c.tree.back(); }},
      {"target raised", [](auto& c, auto&) { c.target = *c.answer.high[0]; }},
      {"target lowered", [](auto& c, auto&) { c.target = *c.answer.low[0] - 1; }},
      {"link left out", [](auto& c, auto&) { c.links.pop_back(); }},
      {"link repeated", [](auto& c, auto&) { c.links.push_back(c.links[0]); }},
      {"link invented", [](auto& c, auto&) { c.links.push_back({999}); }},
      {"wrong side", [](auto& c, auto&) { c.links[0].is_right = !c.links[0].is_right; }},
      {"wrong parent", [](auto& c, auto&) { ++c.links[0].parent; }},
      {"wrong old child", [](auto& c, auto&) { c.links[0].old_child.reset(); }},
      {"wrong new child", [](auto& c, auto&) { c.links[0].new_child = c.links[0].old_child; }},
  };
  Random random(5);
  for (int round = 0; round < 150; ++round) {
    const SplitClaim claim = random_split_claim(random);
    ASSERT_NO_THROW(claim.check());
    for (const auto& [name, alter] : alterations) {
      SplitClaim altered = claim;
      alter(altered, random);
      ASSERT_THROW(altered.check(), Fault) << name << ", round " << round;
    }
  }
}

TEST(SplitWitness, RejectsEveryOtherShapeOfAnUncutTree) {
  const std::vector<TreeListing> shapes = all_search_trees(5);
  for (const TreeListing& tree : shapes) {
    for (const TreeListing& rebuilt : shapes) {
      if (rebuilt == tree) continue;
      ASSERT_THROW(check_split(tree, 99, {rebuilt, {}}), Fault);
      ASSERT_THROW(check_split(tree, 0, {{}, rebuilt}), Fault);
    }
  }
}

TEST(SplitWitness, AcceptsAnyAnswerThatKeepsTheParentRule) {
  // 1 and 2 are not parent and child, so either may end up above the other.
  const TreeListing tree{1, std::nullopt, 9, 2};
  EXPECT_NO_THROW(check_split(tree, 5, {{1, std::nullopt, 2}, {9}}));
  EXPECT_NO_THROW(check_split(tree, 5, {{2, 1}, {9}}));
}

}  // namespace
}  // namespace quintet::check
