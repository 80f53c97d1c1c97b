#include "common/core/isa.hpp"
#include "engine_support.hpp"

namespace quintet::puzzle::engine_test {
namespace {

/// The search without tables is checked against breadth-first search elsewhere.
void expect_same_moves_everywhere(const Board& goal, int scramble, check::Random& random) {
  const Position home(goal, goal);
  const auto heuristic = heuristic_for(tiers_for(home.shape, home.blank_home).front());
  for (int round = 0; round < 6; ++round) {
    const Position position(scrambled_instance(goal, scramble + round, random).board, goal);
    const Path expected = deepen(*make_conflict_search(position)).path;
    ASSERT_EQ(deepen(*make_conflict_search(position), 2).path, expected);
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      ASSERT_EQ(deepen(*make_pattern_search(position, *heuristic)).path, expected);
    }
    ASSERT_EQ(deepen(*make_pattern_search(position, *heuristic), 2).path, expected);
  }
}

TEST(Search, FindsTheSameMovesWithAnyTablesAndThreads) {
  check::Random random(4);
  for (const auto [rows, columns] : {Shape{2, 2}, {3, 3}, {2, 5}, {3, 4}, {7, 2}, {3, 5}, {4, 4}}) {
    for (int round = 0; round < 2; ++round) {
      expect_same_moves_everywhere(engine_form(shuffled_board(rows, columns, random)), 34, random);
    }
  }
}

TEST(Search, FindsTheSameMovesOnFiveByFive) {
  check::Random random(5);
  expect_same_moves_everywhere(make_goal(5, 5, Goal::snail), 30, random);
}

TEST(Search, FindsTheSameMovesWithLargeGroupsAndLongSolutions) {
  check::Random random(12);
  const Board goal = make_goal(2, 7);
  const std::vector<Tier> tiers = tiers_for({7, 2}, 0);
  const auto small = heuristic_for(tiers.front());
  const auto large = heuristic_for(tiers.back());
  for (int round = 0; round < 3; ++round) {
    const Position position(random_instance(goal, random).board, goal);
    const Path expected = deepen(*make_pattern_search(position, *small)).path;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      EXPECT_EQ(deepen(*make_pattern_search(position, *large)).path, expected);
    }
  }
}

// A search that is weakened but still right fails here. One that is improved needs new figures.
TEST(Search, ExpandsThePinnedNumberOfNodes) {
  check::Random random(6);
  const auto nodes = [](const Instance& instance, int tier) {
    const Position position(instance.board, instance.goal);
    if (tier < 0) return deepen(*make_conflict_search(position)).nodes;
    const auto heuristic = heuristic_for(tiers_for(position.shape, position.blank_home).at(tier));
    const std::uint64_t count = deepen(*make_pattern_search(position, *heuristic)).nodes;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      EXPECT_EQ(deepen(*make_pattern_search(position, *heuristic)).nodes, count) << name_of(isa);
    }
    return count;
  };
  EXPECT_EQ(nodes(ordinary_fifteen(), -1), 2'305'718);
  EXPECT_EQ(nodes(ordinary_fifteen(), 0), 27'675);
  EXPECT_EQ(nodes(random_instance(make_goal(3, 4), random), 1), 191);
  EXPECT_EQ(nodes(random_instance(make_goal(3, 5), random), 0), 568'925);
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
