#include <algorithm>
#include <map>

#include "engine_support.hpp"
#include "support/sanitizers.hpp"

namespace quintet::puzzle::engine_test {
namespace {

using test::kSanitized;

TEST(Lengths, AllTwoByThreeBoardsAgreeWithBreadthFirstSearch) {
  Solver solver(kInMemory);
  const Board goal = make_goal(2, 3);
  std::vector<int> tiles = {0, 1, 2, 3, 4, 5};
  do {
    const Instance instance{{2, 3, tiles}, goal};
    ASSERT_TRUE(is_shortest(instance, solver.solve(instance.board, goal),
                            slide_distance(plain_form(instance.board), plain_form(goal))));
  } while (std::ranges::next_permutation(tiles).found);
}

TEST(Lengths, EverySmallBoardGivesThePublishedDepthCounts) {
  std::map<std::string, std::vector<int>> counts;
  for (const auto [rows, columns] : {Shape{2, 2}, {2, 3}, {2, 4}, {4, 2}, {3, 3}}) {
    if (kSanitized && rows == 3) continue;
    const Board goal = make_goal(rows, columns);
    std::vector<Instance> instances;
    std::vector<int> distances;
    for_each_board(plain_form(goal), [&](const check::TileBoard& board, int distance) {
      instances.push_back({engine_form(board), goal});
      distances.push_back(distance);
    });
    std::vector<int>& at_depth = counts[std::to_string(rows) + "x" + std::to_string(columns)];
    at_depth.resize(distances.back() + 1);
    Solver(kInMemory).solve_batch(instances, [&](std::size_t index, const Solution& solution) {
      ASSERT_TRUE(is_shortest(instances[index], solution, distances[index]));
      ++at_depth[solution.length()];
    });
  }
  SKIP_WITHOUT_DATA();
  const auto lines = published("depth_distributions.txt");
  std::map<std::string, std::vector<int>> expected(lines.begin(), lines.end());
  expected["4x2"] = expected["2x4"];
  for (const auto& [shape, at_depth] : counts) EXPECT_EQ(at_depth, expected[shape]) << shape;
}

TEST(Lengths, SampledBoardsAndGoalsAgreeWithBreadthFirstSearch) {
  check::Random random(2);
  Solver solver(kInMemory);
  for (const auto [rows, columns] : {Shape{1, 1}, {1, 7}, {6, 1}, {2, 5}, {5, 2}, {3, 4}, {4, 3}}) {
    for (int round = 0; round < 5; ++round) {
      const Board goal = engine_form(shuffled_board(rows, columns, random));
      // The reference takes about a second for a random board of twelve cells.
      const bool affordable = rows * columns < 12 || (rows == 3 && round == 0);
      const Instance instance =
          affordable ? random_instance(goal, random) : scrambled_instance(goal, 27 + round, random);
      ASSERT_TRUE(is_shortest(instance, solver.solve(instance.board, goal),
                              slide_distance(plain_form(instance.board), plain_form(goal))));
    }
  }
}

TEST(Lengths, NearlySolvedLargeBoardsAgreeWithBreadthFirstSearch) {
  check::Random random(3);
  Solver solver(kInMemory);
  for (const auto [rows, columns] : {Shape{10, 10}, {2, 30}, {9, 3}, {6, 7}}) {
    for (int round = 0; round < 5; ++round) {
      const Board goal = engine_form(shuffled_board(rows, columns, random));
      const Instance instance = scrambled_instance(goal, 15, random);
      ASSERT_TRUE(is_shortest(instance, solver.solve(instance.board, goal),
                              slide_distance(plain_form(instance.board), plain_form(goal))));
    }
  }
}

TEST(Lengths, TheLargestBoardTakesALongSolution) {
  // The blank snakes through whole rows. Each tile it passes is one step from home, so the
  // Manhattan bound proves the length.
  const Board goal = make_goal(kMaxSide, kMaxSide, Goal::first);
  std::string moves;
  for (int row = 0; row < 40; ++row) moves += std::string(kMaxSide - 1, "LR"[row % 2]) + 'U';
  const Instance instance{engine_form(replay(plain_form(goal), moves).value()), goal};
  EXPECT_TRUE(is_shortest(instance, Solver(kInMemory).solve(instance.board, goal), 40 * kMaxSide));
}

TEST(Lengths, KorfsBoardsHaveThePublishedLengths) {
  SKIP_WITHOUT_DATA();
  std::vector<Instance> instances;
  std::vector<int> lengths;
  for (const auto& [number, fields] : published("korf100.txt")) {
    if (kSanitized && fields[0] > 50) continue;
    instances.push_back({{4, 4, {fields.begin() + 1, fields.end()}}, make_goal(4, 4, Goal::first)});
    lengths.push_back(fields[0]);
  }
  Solver solver({.cache_folder = {}, .memory_limit = 100'000'000});
  const std::vector<Solution> solutions = solve_all(solver, instances);
  ASSERT_GT(solutions.size(), 20);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    EXPECT_TRUE(is_shortest(instances[i], solutions.at(i), lengths[i]));
  }
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
