#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine_support.hpp"

namespace quintet::puzzle::engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Board, NamesWhatIsWrongWithIt) {
  EXPECT_THAT([] { Board(2, 3, {1, 2, 3, 4, 4, 0}); },
              ThrowsMessage<InputError>(
                  HasSubstr("tile 4 is repeated, at [1, 0] and [1, 1], and 5 is missing")));
  EXPECT_THAT([] { Board(2, 2, {1, 2, 3, 4}); },
              ThrowsMessage<InputError>(HasSubstr("tile 4 at [1, 1] is out of range")));
  EXPECT_THROW(Board(1, 2, {0, -1}), InputError);
  EXPECT_THROW(Board(2, 2, {0, 1, 2}), InputError);
  EXPECT_THROW(Board(0, 0, {}), InputError);
  EXPECT_THROW(make_goal(2, kMaxSide + 1), LimitError);
  EXPECT_THROW(make_goal(1 << 30, 1 << 30), LimitError);
  EXPECT_THROW(is_solvable(make_goal(2, 3), make_goal(3, 2)), InputError);
}

TEST(Board, HasTheUsualGoals) {
  EXPECT_THAT(make_goal(2, 3).tiles(), ElementsAre(1, 2, 3, 4, 5, 0));
  EXPECT_THAT(make_goal(2, 3, Goal::first).tiles(), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(make_goal(3, 3, Goal::snail).tiles(), ElementsAre(1, 2, 3, 8, 0, 4, 7, 6, 5));
  EXPECT_THAT(make_goal(3, 4, Goal::snail).tiles(),
              ElementsAre(1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6));
  EXPECT_THAT(make_goal(3, 1, Goal::snail).tiles(), ElementsAre(1, 2, 0));
  EXPECT_THAT(make_goal(1, 1, Goal::snail).tiles(), ElementsAre(0));
}

TEST(Board, IsSolvableExactlyWhenMovesReachTheGoal) {
  check::Random random(1);
  for (const auto [rows, columns] : {Shape{1, 1}, {1, 5}, {4, 1}, {2, 2}, {2, 3}, {3, 2}}) {
    for (int round = 0; round < 6; ++round) {
      const check::TileBoard goal = shuffled_board(rows, columns, random);
      std::set<std::vector<int>> reachable;
      for_each_board(goal,
                     [&](const check::TileBoard& board, int) { reachable.insert(board.tiles); });
      std::vector<int> tiles = make_goal(rows, columns, Goal::first).tiles();
      do {
        const Board board(rows, columns, tiles);
        ASSERT_EQ(is_solvable(board, engine_form(goal)), reachable.contains(tiles));
        ASSERT_EQ(manhattan_distance(board, engine_form(goal)),
                  check::manhattan_distance(plain_form(board), goal));
      } while (std::ranges::next_permutation(tiles).found);
    }
  }
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
