#include "puzzle/engine/fast/solver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "check/puzzle/generators.hpp"
#include "puzzle/engine/fast/improve.hpp"
#include "puzzle/engine/play.hpp"

namespace quintet::puzzle::fast_test {
namespace {

using check::TileBoard;

Board engine_board(const TileBoard& board) { return {board.rows, board.columns, board.tiles}; }

/// The length of `solution`, after checking all that it says.
std::int64_t checked_length(const TileBoard& board, const TileBoard& goal,
                            const Solution& solution) {
  EXPECT_TRUE(solution.solvable);
  EXPECT_EQ(check::replay(board, solution.moves), goal);
  EXPECT_EQ(solution.tiles.size(), solution.moves.size());
  EXPECT_EQ(solution.lower_bound, check::manhattan_distance(board, goal));
  EXPECT_EQ(solution.optimal, solution.length() == solution.lower_bound);
  return solution.length();
}

std::int64_t length_within(const TileBoard& board, const TileBoard& goal, double seconds) {
  return checked_length(board, goal,
                        solve_fast_within(engine_board(board), engine_board(goal), seconds));
}

TEST(FastSolver, SolvesEveryShapeAndGoalWithoutSearch) {
  check::Random random(1);
  for (int rows = 1; rows <= 7; ++rows) {
    for (int columns = 1; columns <= 7; ++columns) {
      for (int i = 0; i < 30; ++i) {
        const TileBoard goal = check::shuffled_board(rows, columns, random);
        length_within(check::solvable_board(goal, random), goal, 0);
      }
    }
  }
}

TEST(FastSolver, SolvesEveryShapeAndGoalWithNarrowSearch) {
  check::Random random(2);
  for (int i = 0; i < 60; ++i) {
    const TileBoard goal =
        check::shuffled_board(random.between(1, 9), random.between(1, 9), random);
    length_within(check::solvable_board(goal, random), goal, 0.002);
    length_within(check::scrambled_board(goal, random.below(80), random), goal, 0.001);
  }
}

TEST(FastSolver, ReachesTheLongestSides) {
  check::Random random(3);
  for (const auto& [rows, columns] : {std::pair{kMaxSide, 2}, {3, kMaxSide}, {1, kMaxSide}}) {
    const TileBoard goal = check::shuffled_board(rows, columns, random);
    length_within(check::solvable_board(goal, random), goal, 0);
  }
  const TileBoard goal = check::ordered_board(kMaxSide, kMaxSide);
  EXPECT_LE(length_within(check::scrambled_board(goal, 30, random), goal, 0.01), 30);
}

TEST(FastSolver, ReportsUnsolvableBoards) {
  for (const Board& board : {Board(2, 3, {1, 2, 3, 5, 4, 0}), Board(1, 4, {2, 3, 1, 0})}) {
    const Solution solution = solve_fast(board, make_goal(board.rows(), board.columns()));
    EXPECT_EQ(solution.length(), -1);
    EXPECT_TRUE(solution.optimal);
  }
  EXPECT_THROW(solve_fast(make_goal(2, 3), make_goal(3, 2)), InputError);
}

TEST(FastSolver, IsOptimalOnEveryTwoByThreeBoard) {
  const TileBoard goal = check::ordered_board(2, 3);
  check::for_each_board(goal, [&](const TileBoard& board, int distance) {
    const Solution solution = solve_fast(engine_board(board), engine_board(goal));
    EXPECT_EQ(checked_length(board, goal, solution), distance);
  });
}

TEST(FastSolver, KeepsSolutionsShort) {
  struct Case {
    int rows;
    int columns;
    double seconds;
    double most_over_manhattan;
  };
  check::Random random(4);
  for (const Case& each : {Case{10, 10, 0.03, 2.1}, {24, 24, 0.1, 1.9}, {3, 40, 0.02, 3}}) {
    const TileBoard goal = check::ordered_board(each.rows, each.columns);
    const TileBoard board = check::solvable_board(goal, random);
    EXPECT_LE(length_within(board, goal, each.seconds),
              each.most_over_manhattan * check::manhattan_distance(board, goal));
  }
}

// Every tile is far from home, yet no short round trip gains: a search can wander here for ever.
TEST(FastSolver, NeverLosesToPlainPlacementOnReversedBoards) {
  for (const auto& [rows, columns] : {std::pair{4, 70}, {2, 40}, {12, 12}}) {
    const TileBoard goal = check::ordered_board(rows, columns);
    TileBoard board = goal;
    std::ranges::reverse(board.tiles);
    if (!check::can_reach(board, goal)) std::swap(board.tiles[1], board.tiles[2]);
    EXPECT_LE(length_within(board, goal, 0.125), length_within(board, goal, 0));
  }
}

TEST(FastSolver, TurnsTheRimOfAReversedNarrowBoard) {
  const TileBoard goal = check::ordered_board(2, 140);
  TileBoard board = goal;
  std::ranges::reverse(board.tiles);
  if (!check::can_reach(board, goal)) std::swap(board.tiles[1], board.tiles[2]);
  EXPECT_LT(length_within(board, goal, 0.15), 3.8 * check::manhattan_distance(board, goal));
}

TEST(FastSolver, MendsAFarCornerWithoutStirringTheRest) {
  const TileBoard goal = check::ordered_board(60, 60);
  TileBoard board = goal;
  std::swap(board.tiles[0], board.tiles[1]);
  std::swap(board.tiles[0], board.tiles[60]);
  // The blank must go to the corner and back, which is 118 moves each way.
  EXPECT_LE(length_within(board, goal, 1), 2 * 118 + 8);
}

TEST(FastSolver, GivesTheSameMovesOnAnyThreads) {
  check::Random random(5);
  const Board board = engine_board(check::solvable_board(check::ordered_board(5, 5), random));
  const Solution alone = solve_fast(board, make_goal(5, 5), {.threads = 1});
  EXPECT_EQ(solve_fast(board, make_goal(5, 5), {.threads = 2}).moves, alone.moves);
}

TEST(FastSolver, GetsNoLongerWithMoreEffortOnAnyThreads) {
  check::Random random(9);
  const TileBoard goal = check::shuffled_board(4, 5, random);
  const TileBoard board = check::solvable_board(goal, random);
  const Board start = engine_board(board);
  const Solution usual = solve_fast(start, engine_board(goal));
  const Solution more = solve_with_effort(start, engine_board(goal), 0.3, {.threads = 1});
  EXPECT_LE(checked_length(board, goal, more), usual.length());
  EXPECT_GT(more.nodes, usual.nodes);
  EXPECT_EQ(solve_with_effort(start, engine_board(goal), 0.3, {.threads = 2}).moves, more.moves);
  checked_length(board, goal, solve_with_effort(start, engine_board(goal), 0));
  EXPECT_THROW(solve_with_effort(start, start, -1), InputError);
  EXPECT_THROW(solve_with_effort(start, start, INFINITY), InputError);
}

TEST(FastSolver, SpendsEffortOnBoardsTooLargeForTheWideBeam) {
  check::Random random(10);
  const TileBoard goal = check::ordered_board(2, 70);
  const TileBoard board = check::scrambled_board(goal, 30, random);
  const Solution usual = solve_fast(engine_board(board), engine_board(goal));
  const Solution more = solve_with_effort(engine_board(board), engine_board(goal), 0.2);
  EXPECT_LE(checked_length(board, goal, more), usual.length());
}

TEST(WideBeam, SolvesEveryKindOfShapeAndGoalAndIsTheSameAfterPauses) {
  check::Random random(11);
  for (const auto& [rows, columns] : {std::pair{3, 3}, {3, 7}, {6, 5}, {7, 7}, {8, 9}}) {
    const TileBoard goal = check::shuffled_board(rows, columns, random);
    const TileBoard board = check::scrambled_board(goal, 120, random);
    const Instance instance{engine_board(board), engine_board(goal)};
    Attempts at_once;
    Attempts in_steps;
    std::uint64_t nodes = 0;
    improve(instance, {200'000, 0}, {}, at_once, nodes);
    for (const double work : {50e3, 100e3, 200e3})
      improve(instance, {work, 0}, {}, in_steps, nodes);
    EXPECT_EQ(at_once.best, in_steps.best);
    Solution solution;
    write_moves(instance.board, at_once.best.value(), solution);
    EXPECT_EQ(check::replay(board, solution.moves), goal);
    if (rows * columns == 9) {
      EXPECT_EQ(solution.moves.size(), check::slide_distance(board, goal));
    }
  }
}

TEST(FastSolver, FinishesPlainPlacementThoughCancelled) {
  const Board board(2, 3, {4, 1, 2, 5, 0, 3});
  const Board goal = make_goal(2, 3);
  EXPECT_EQ(solve_fast_within(board, goal, 0, {.cancelled = [] { return true; }}).moves,
            solve_fast_within(board, goal, 0).moves);
}

TEST(FastSolver, StopsWhenCancelled) {
  check::Random random(6);
  for (const int side : {10, 100}) {
    const TileBoard goal = check::ordered_board(side, side);
    std::atomic<int> polls = 0;
    EXPECT_THROW(solve_fast(engine_board(check::solvable_board(goal, random)), engine_board(goal),
                            {.cancelled = [&] { return ++polls > 20; }}),
                 Cancelled);
  }
}

std::string random_moves(TileBoard board, int count, check::Random& random) {
  std::string moves;
  while (std::ssize(moves) < count) {
    const std::string move(1, "UDLR"[random.below(4)]);
    if (const auto next = check::replay(board, move)) {
      board = *next;
      moves += move;
    }
  }
  return moves;
}

TEST(OwnMoves, ArePlayedAsTheReferenceDoesAndShortenedToTheMinimumOnSmallBoards) {
  check::Random random(7);
  for (int i = 0; i < 20; ++i) {
    const TileBoard board = check::shuffled_board(random.between(1, 2), 3, random);
    const std::string moves = random_moves(board, random.below(120), random);
    const TileBoard goal = *check::replay(board, moves);
    EXPECT_EQ(play(engine_board(board), moves), engine_board(goal));
    EXPECT_EQ(checked_length(board, goal, shorten(engine_board(board), engine_board(goal), moves)),
              check::slide_distance(board, goal));
  }
  EXPECT_THROW(play(make_goal(2, 2), "L"), InputError);
  EXPECT_THROW(play(make_goal(2, 2), "r"), InputError);
}

TEST(OwnMoves, LoseTheirDetoursAndAreNeverMadeLonger) {
  check::Random random(8);
  const TileBoard goal = check::ordered_board(4, 4);
  const TileBoard board = check::solvable_board(goal, random);
  const Board start = engine_board(board);
  const std::string shortest = Solver({.cache_folder = {}}).solve(start, make_goal(4, 4)).moves;
  EXPECT_EQ(shorten(start, make_goal(4, 4), shortest).moves, shortest);
  // Three times round a square of four cells changes nothing.
  const std::string moves = shortest + "RDLURDLURDLU";
  EXPECT_EQ(checked_length(board, goal, shorten(start, make_goal(4, 4), moves)), shortest.size());
}

}  // namespace
}  // namespace quintet::puzzle::fast_test
