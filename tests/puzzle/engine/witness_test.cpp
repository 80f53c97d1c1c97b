#include "check/puzzle/witness.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <utility>

#include "check/puzzle/generators.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::check {
namespace {

/// A claim that `moves` are a shortest solution.
SlideClaim claim_of(const TileBoard& board, const std::string& moves) {
  SlideClaim claim{board, board, std::ssize(moves), moves, {}, true, std::ssize(moves)};
  for (const char move : moves) {
    claim.tiles.push_back(claim.goal.tiles.at(moving_cell(claim.goal, claim.goal.blank(), move)));
    claim.goal = *replay(claim.goal, {&move, 1});
  }
  return claim;
}

std::string random_walk(TileBoard board, std::size_t length, Random& random) {
  std::string moves;
  while (moves.size() < length) {
    const int way = random.below(4);
    const auto next = replay(board, std::string(1, "UDLR"[way]));
    if (!next || moves.ends_with("DURL"[way])) continue;
    moves += "UDLR"[way];
    board = *next;
  }
  return moves;
}

TEST(SlideWitness, AcceptsAWalkAsOptimalExactlyWhenItIs) {
  Random random(1);
  int shortest = 0;
  for (int i = 0; i < 300; ++i) {
    const TileBoard board = shuffled_board(random.between(2, 3), random.between(2, 3), random);
    SlideClaim claim = claim_of(board, random_walk(board, random.below(24), random));
    const int distance = slide_distance(claim.board, claim.goal);
    if (distance == claim.answer) {
      ++shortest;
      EXPECT_THAT(check_slide(claim).unchecked, ::testing::IsEmpty());
      continue;
    }
    EXPECT_THROW(check_slide(claim), Fault);
    claim.optimal = false;
    claim.lower_bound = distance;
    EXPECT_EQ(check_slide(claim).unchecked.size(), 1);
    claim.lower_bound = distance + 1;
    EXPECT_THROW(check_slide(claim), Fault);
  }
  EXPECT_GT(shortest, 50);
  EXPECT_LT(shortest, 250);
}

TEST(SlideWitness, RejectsEachKindOfAlteration) {
  const std::vector<std::function<void(SlideClaim&)>> alterations = {
      [](SlideClaim& c) { ++c.answer; },
      [](SlideClaim& c) { c = {c.board, c.goal, -1, "", {}, true}; },
      [](SlideClaim& c) { c.moves[1] = c.moves[1] == 'U' ? 'L' : 'U'; },
      [](SlideClaim& c) { c.moves[0] = '?'; },
      [](SlideClaim& c) { ++c.tiles[2]; },
      [](SlideClaim& c) { c.tiles.clear(); },
      [](SlideClaim& c) { c.optimal = false; },
      [](SlideClaim& c) { c.lower_bound.reset(); },
      [](SlideClaim& c) { c.lower_bound = c.answer + 2; },
      [](SlideClaim& c) { c.lower_bound = c.answer - 2; },
      [](SlideClaim& c) { std::swap(c.goal.tiles[0], c.goal.tiles[1]); },
      [](SlideClaim& c) { std::swap(c.goal.rows, c.goal.columns); },
      [](SlideClaim& c) { c.board.tiles[0] = c.board.tiles[1]; },
  };
  Random random(2);
  for (int i = 0; i < 30; ++i) {
    const TileBoard board = shuffled_board(3, 4, random);
    const SlideClaim truth = claim_of(board, random_walk(board, 5, random));
    ASSERT_NO_THROW(check_slide(truth));
    for (std::size_t kind = 0; kind < alterations.size(); ++kind) {
      SlideClaim claim = truth;
      alterations[kind](claim);
      EXPECT_THROW(check_slide(claim), Fault) << kind;
    }
  }
}

TEST(SlideWitness, AcceptsMinusOneExactlyWhenSearchFindsNothing) {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    const TileBoard goal = shuffled_board(random.between(1, 2), random.between(1, 3), random);
    const SlideClaim claim{shuffled_board(goal.rows, goal.columns, random), goal, -1, "", {}, true};
    if (slide_distance(claim.board, goal) < 0) {
      EXPECT_NO_THROW(check_slide(claim));
    } else {
      EXPECT_THROW(check_slide(claim), Fault);
    }
  }
}

TEST(SlideWitness, SaysWhatItsSearchCouldNotReach) {
  Random random(4);
  const TileBoard board = ordered_board(5, 5);
  const Verdict verdict = check_slide(claim_of(board, random_walk(board, 200, random)), 1000);
  EXPECT_THAT(verdict.unchecked, ::testing::ElementsAre(::testing::HasSubstr("shorter than 200")));
  EXPECT_THROW(check_slide(claim_of(board, random_walk(board, 1, random) + "DU"), 0), Fault);
}

TEST(SlideWitness, NamesTheSameGoalsAsTheEngine) {
  for (int rows = 1; rows <= 6; ++rows) {
    for (int columns = 1; columns <= 6; ++columns) {
      for (const auto& [name, goal] : {std::pair{"last", puzzle::Goal::last},
                                       {"first", puzzle::Goal::first},
                                       {"snail", puzzle::Goal::snail}}) {
        EXPECT_EQ(named_goal(name, rows, columns).tiles, make_goal(rows, columns, goal).tiles());
      }
    }
  }
}

}  // namespace
}  // namespace quintet::check
