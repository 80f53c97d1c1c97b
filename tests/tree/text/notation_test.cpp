#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "check/tree/generators.hpp"
#include "common/text/encoding.hpp"
#include "tree/text/explain.hpp"
#include "tree/text/level_order.hpp"
#include "tree/text/sketch.hpp"

namespace quintet::notation {
namespace {

std::string explanation_of(const tree::LevelOrder& listing, tree::Key target) {
  const tree::Tree tree(listing);
  return explain_split(tree, target, split(tree, target));
}

/// The keys that a sketch draws or counts.
std::size_t keys_accounted_for(const Sketch& sketch) {
  std::size_t keys = 0;
  for (SketchNode node : sketch.nodes) {
    std::erase_if(node.label, std::not_fn(is_digit));
    keys += node.kind == SketchNode::Kind::kKey ? 1 : std::stoul(node.label);
  }
  return keys;
}

TEST(TreeNotation, ReadsBackWhatItPrints) {
  check::Random random(3);
  for (int round = 0; round < 100; ++round) {
    const tree::LevelOrder listing = check::random_search_tree(random, random.below(40U), -99, 99);
    EXPECT_EQ(read_level_order(Text(level_order_text(tree::Tree(listing)))), listing);
  }
}

TEST(TreeNotation, RefusesOneEntryPastTheLimit) {
  EXPECT_EQ(read_level_order(Text("[2, 1, null]"), 3).size(), 3U);
  EXPECT_THROW(read_level_order(Text("[3,2,4,1]"), 3), LimitError);
}

TEST(TreeNotation, DrawsTheChangedLinksDouble) {
  EXPECT_THAT(explanation_of({4, 2, 6, 1, 3, 5, 7}, 2), testing::EndsWith(R"(
Before (7 keys):
    ╔═══4───┐
  ┌─2═╗   ┌─6─┐
  1   3   5   7

After, ≤ 2 (2 keys):
  ┌─2
  1

After, > 2 (5 keys):
  ╔═4───┐
  3   ┌─6─┐
      5   7

2 links change (drawn double):
  4.left: 2 → 3
  2.right: 3 → null
)"));
}

TEST(TreeNotation, ShortensLargeTreesWithoutLosingCount) {
  check::Random random(4);
  for (int round = 0; round < 200; ++round) {
    const std::size_t size = random.below(400U);
    const tree::Key reach = round % 4 == 0 ? INT64_MAX / 4 : 200;
    const tree::LevelOrder listing =
        round % 2 == 0 ? check::random_search_tree(random, size, -reach, reach)
                       : check::chain_tree(size, static_cast<check::ChainShape>(random.below(3)));
    const tree::Key target = random.between(-reach, reach);
    const tree::Tree tree(listing);
    const SplitSketch sketches = sketch_split(tree, target, split(tree, target));
    ASSERT_EQ(sketches.low.keys + sketches.high.keys, size);
    for (const Sketch* sketch : {&sketches.before, &sketches.low, &sketches.high}) {
      ASSERT_EQ(keys_accounted_for(*sketch), sketch->keys);
      ASSERT_TRUE(std::ranges::is_sorted(sketch->nodes, {}, &SketchNode::is_high));
    }
    const std::string text = explanation_of(listing, target);
    ASSERT_LT(std::ranges::count(text, '\n'), 140);
    for (std::string_view rest = text; !rest.empty();) {
      ASSERT_LE(character_count(take_line(rest)), 100U) << text;
    }
  }
}

}  // namespace
}  // namespace quintet::notation
