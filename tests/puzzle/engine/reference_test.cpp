#include "check/puzzle/reference.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "check/puzzle/generators.hpp"

namespace quintet::check {
namespace {

TEST(SlideReference, ReplaysMovesAsTheTileGoes) {
  const TileBoard board{2, 3, {1, 2, 3, 4, 0, 5}};
  EXPECT_EQ(replay(board, "L"), ordered_board(2, 3));
  EXPECT_EQ(replay(board, "D"), (TileBoard{2, 3, {1, 0, 3, 4, 2, 5}}));
  for (const char* moves : {"U", "LL", "RR", "x"}) EXPECT_FALSE(replay(board, moves)) << moves;
}

TEST(SlideReference, SearchesAndInvariantAgreeOnAllSmallBoards) {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair{1, 1}, {1, 4}, {4, 1}, {2, 2}, {2, 3}, {3, 2}}) {
    const TileBoard goal = shuffled_board(rows, columns, random);
    std::map<std::vector<int>, int> distances;
    for_each_board(goal,
                   [&](const TileBoard& board, int moves) { distances[board.tiles] = moves; });
    TileBoard board = goal;
    std::ranges::sort(board.tiles);
    do {
      const int distance = distances.contains(board.tiles) ? distances[board.tiles] : -1;
      ASSERT_EQ(slide_distance(board, goal), distance);
      ASSERT_EQ(can_reach(board, goal), distance >= 0);
    } while (std::ranges::next_permutation(board.tiles).found);
    EXPECT_TRUE(distances.contains(solvable_board(goal, random).tiles));
    EXPECT_LE(distances.at(scrambled_board(goal, 5, random).tiles), 5);
  }
}

TEST(SlideReference, FindsTheLongestEightPuzzleSolution) {
  const TileBoard board{3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1}};
  EXPECT_EQ(slide_distance(board, ordered_board(3, 3)), 31);
  EXPECT_EQ(manhattan_distance(board, ordered_board(3, 3)), 21);
}

}  // namespace
}  // namespace quintet::check
