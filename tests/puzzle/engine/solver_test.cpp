#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <cmath>
#include <stdexcept>

#include "common/core/stopwatch.hpp"
#include "engine_support.hpp"
#include "puzzle/engine/fast/improve.hpp"
#include "puzzle/engine/play.hpp"
#include "support/sanitizers.hpp"

namespace quintet::puzzle::engine_test {
namespace {

void expect_best_so_far(const Instance& instance, const Solution& solution) {
  EXPECT_FALSE(solution.optimal);
  EXPECT_TRUE(replays(instance, solution));
  EXPECT_GE(solution.lower_bound, manhattan_distance(instance.board, instance.goal));
  EXPECT_LT(solution.lower_bound, solution.length());
  EXPECT_EQ(solution.lower_bound % 2, solution.length() % 2);
}

TEST(Solver, GivesTheBestSoFarAtTheTimeLimit) {
  check::Random random(7);
  for (const int side : {5, 12}) {
    const Instance instance = random_instance(make_goal(side, side), random);
    Solver solver({.time_limit = 0.03, .cache_folder = {}});
    expect_best_so_far(instance, solver.solve(instance.board, instance.goal));
  }
}

TEST(Solver, RefusesATimeLimitThatIsNoTime) {
  EXPECT_THROW(Solver({.time_limit = -1}), InputError);
  EXPECT_THROW(Solver({.time_limit = std::nan("")}), InputError);
}

TEST(Solver, ClaimsOnlyAProvenBoundWhereverItIsCancelled) {
  const Instance instance = ordinary_fifteen();
  for (const int patience : {0, 3, 10, 30}) {
    std::atomic<int> polls = 0;
    const Solution solution = Solver(kInMemory).solve(
        instance.board, instance.goal, {.cancelled = [&] { return polls++ == patience; }});
    EXPECT_TRUE(replays(instance, solution));
    EXPECT_LT(solution.lower_bound, 55);
    EXPECT_FALSE(solution.optimal);
  }
}

TEST(Solver, KeepsNoHalfBuiltTableWhenCancelled) {
  const test::ScratchFolder cache;
  const Instance instance = ordinary_fifteen();
  Solver solver({.cache_folder = cache.path()});
  std::atomic<bool> building = false;
  const Control control{.cancelled = [&] { return building.load(); },
                        .on_progress = [&](const Progress& step) { building = step.total > 0; }};
  EXPECT_TRUE(replays(instance, solver.solve(instance.board, instance.goal, control)));
  EXPECT_TRUE(building);
  EXPECT_EQ(cache.entries(), 0);
  EXPECT_TRUE(is_shortest(instance, solver.solve(instance.board, instance.goal), 55));
}

TEST(Solver, UsesNoLargerTablesThanTheBoardNeeds) {
  const test::ScratchFolder cache;
  check::Random random(8);
  Solver solver({.cache_folder = cache.path()});
  for (const int side : {3, 4, 5}) {
    const Instance easy = scrambled_instance(make_goal(side, side), 20, random);
    EXPECT_TRUE(solver.solve(easy.board, easy.goal).optimal);
  }
  EXPECT_EQ(cache.entries(), 0);
  solver.solve(ordinary_fifteen().board, ordinary_fifteen().goal);
  EXPECT_GT(cache.entries(), 0);
  for (const TableFile& table : list_tables(cache.path())) EXPECT_LT(table.bytes, 5'000'000);
}

TEST(Solver, SearchesWithoutTablesWhereMemoryIsShort) {
  const test::ScratchFolder cache;
  const Instance instance = ordinary_fifteen();
  Solver solver({.cache_folder = cache.path(), .memory_limit = 1000});
  EXPECT_TRUE(is_shortest(instance, solver.solve(instance.board, instance.goal), 55));
  EXPECT_EQ(cache.entries(), 0);
}

TEST(Solver, PutsALengthAsideThatOverrunsItsEstimate) {
  // This board's very first length takes many millions of nodes.
  check::Random random(13);
  const Instance instance = random_instance(make_goal(40, 40), random);
  std::vector<Progress> steps;
  std::atomic<bool> reported = false;
  const Control control{.cancelled = [&] { return reported.load(); },
                        .on_progress =
                            [&](const Progress& step) {
                              steps.push_back(step);
                              reported = true;
                            }};
  const Solution solution = Solver(kInMemory).solve(instance.board, instance.goal, control);
  ASSERT_FALSE(steps.empty());
  EXPECT_GT(solution.nodes, 4'000'000);
  EXPECT_LT(solution.nodes, 5'000'000);
  expect_best_so_far(instance, solution);
}

TEST(Solver, TakesTheBeamsSolutionAndSkipsTheLastRound) {
  if (test::kSanitized) GTEST_SKIP() << "the search takes too long";
  const Instance instance{
      {4, 5, {8, 0, 2, 10, 15, 19, 3, 9, 4, 12, 7, 14, 6, 11, 18, 1, 13, 16, 17, 5}},
      make_goal(4, 5)};
  Solver solver({.cache_folder = {}, .memory_limit = 20'000'000});
  const Solution solution = solver.solve(instance.board, instance.goal, {.threads = 1});
  EXPECT_TRUE(is_shortest(instance, solution, 70));
  EXPECT_EQ(solver.solve(instance.board, instance.goal, {.threads = 2}).moves, solution.moves);
  Attempts attempts;
  std::uint64_t nodes = 0;
  improve(instance, {1e7, solution.length()}, {}, attempts, nodes);
  EXPECT_EQ(path_of(instance.board, solution.moves), attempts.best);
}

TEST(Solver, CountsTheTimeThatProvesABoardUnsolvable) {
  const Board goal = make_goal(100, 100);
  std::vector<int> tiles = goal.tiles();
  std::swap(tiles[0], tiles[1]);
  const Solution solution = Solver(kInMemory).solve({100, 100, tiles}, goal);
  EXPECT_EQ(solution.length(), -1);
  EXPECT_GT(solution.seconds, 0);
}

TEST(Solver, AnswersInsideACallersCancelledTaskGroup) {
  const Instance instance = ordinary_fifteen();
  Solution solution;
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    solution = Solver(kInMemory).solve(instance.board, instance.goal);
  });
  EXPECT_TRUE(is_shortest(instance, solution, 55));
}

std::vector<Instance> mixed_instances() {
  check::Random random(9);
  std::vector<Instance> instances;
  for (int round = 0; round < 40; ++round) {
    instances.push_back(random_instance(make_goal(3, 4), random));
    instances.push_back(random_instance(make_goal(2, 5, Goal::snail), random));
    instances.push_back({engine_form(shuffled_board(3, 3, random)), make_goal(3, 3)});
  }
  instances.insert(instances.begin() + 50, ordinary_fifteen());
  return instances;
}

TEST(Batch, GivesTheSameMovesInOrderOnAnyThreadsAndMemory) {
  const std::vector<Instance> instances = mixed_instances();
  Solver roomy(kInMemory);
  Solver cramped({.cache_folder = {}, .memory_limit = 1'000'000});
  const std::vector<Solution> solutions = solve_all(cramped, instances);
  ASSERT_EQ(solutions.size(), instances.size());
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const Solution alone = roomy.solve(instances[i].board, instances[i].goal, {.threads = 1});
    EXPECT_TRUE(is_shortest(instances[i], solutions[i], static_cast<int>(alone.length())));
    EXPECT_EQ(solutions[i].moves, alone.moves);
  }
}

TEST(Batch, TimesAddUpToNoMoreThanTheWallTime) {
  Solver solver(kInMemory);
  const Stopwatch watch;
  double sum = 0;
  for (const Solution& solution : solve_all(solver, mixed_instances())) sum += solution.seconds;
  EXPECT_GT(sum, 0);
  EXPECT_LE(sum, watch.seconds());
}

TEST(Batch, GivesEachBoardItsOwnTimeLimit) {
  check::Random random(10);
  const Instance hopeless = random_instance(make_goal(8, 8), random);
  const Instance other = random_instance(make_goal(7, 7), random);
  Solver solver({.time_limit = 0.02, .cache_folder = {}});
  const std::vector<Solution> solutions = solve_all(solver, {hopeless, other, hopeless});
  ASSERT_EQ(solutions.size(), 3);
  expect_best_so_far(other, solutions[1]);
  expect_best_so_far(hopeless, solutions[2]);
}

TEST(Batch, EndsWithTheFirstUnfinishedBoardWhenCancelled) {
  check::Random random(11);
  const Instance easy = scrambled_instance(make_goal(3, 3), 5, random);
  const Instance hopeless = random_instance(make_goal(8, 8), random);
  std::atomic<bool> searching = false;
  Solver solver(kInMemory);
  const std::vector<Solution> solutions =
      solve_all(solver, {easy, hopeless, easy, easy},
                {.cancelled = [&] { return searching.load(); },
                 .on_progress = [&](const Progress&) { searching = true; }});
  ASSERT_EQ(solutions.size(), 2);
  EXPECT_TRUE(solutions[0].optimal);
  expect_best_so_far(hopeless, solutions[1]);
}

TEST(Batch, StopsAtTheCallersException) {
  int calls = 0;
  const auto refuse = [&](std::size_t, const Solution&) {
    if (++calls == 3) throw std::length_error("enough");
  };
  EXPECT_THROW(Solver(kInMemory).solve_batch(mixed_instances(), refuse), std::length_error);
  EXPECT_EQ(calls, 3);
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
