#include "common/core/isa.hpp"
#include "engine_support.hpp"
#include "puzzle/engine/optimal/round_profile.hpp"
#include "puzzle/engine/tables/catalogues.hpp"

namespace quintet::puzzle::engine_test {
namespace {

/// The search without tables is checked against breadth-first search elsewhere.
void expect_same_moves_everywhere(const Board& goal, int scramble, check::Random& random) {
  const Position home(goal, goal);
  const auto tables = tables_of(tiers_for(home.shape, home.blank_home).front());
  for (int round = 0; round < 6; ++round) {
    const Position position(scrambled_instance(goal, scramble + round, random).board, goal);
    const Path expected = deepen(*make_conflict_search(position)).path;
    ASSERT_EQ(deepen(*make_conflict_search(position), 2).path, expected);
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      ASSERT_EQ(deepen(*make_pattern_search(position, *tables)).path, expected);
    }
    ASSERT_EQ(deepen(*make_pattern_search(position, *tables), 2).path, expected);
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
  const auto small = tables_of(tiers.front());
  const auto large = tables_of(tiers.back());
  for (int round = 0; round < 3; ++round) {
    const Position position(random_instance(goal, random).board, goal);
    const Path expected = deepen(*make_pattern_search(position, *small)).path;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      EXPECT_EQ(deepen(*make_pattern_search(position, *large)).path, expected);
    }
  }
}

TEST(Search, FindsTheSameMovesWithFewerNodesFromACatalogue) {
  check::Random random(14);
  const Board goal = make_goal(3, 6);
  const Tier catalogue = catalogue_of({6, 3}, 0, 4, 6e6);
  ASSERT_GT(catalogue.views.size(), 10);
  const auto many = tables_of(catalogue);
  const auto two = tables_of(tiers_for({6, 3}, 0).front());
  std::uint64_t nodes_with_two = 0;
  std::uint64_t nodes_with_many = 0;
  for (int round = 0; round < 4; ++round) {
    const Position position(scrambled_instance(goal, 70, random).board, goal);
    const Deepened expected = deepen(*make_pattern_search(position, *two));
    const std::uint64_t nodes = deepen(*make_pattern_search(position, *many)).nodes;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      const Deepened found = deepen(*make_pattern_search(position, *many));
      EXPECT_EQ(found.path, expected.path);
      EXPECT_EQ(found.nodes, nodes);
    }
    EXPECT_EQ(deepen(*make_pattern_search(position, *many), 2).path, expected.path);
    nodes_with_two += expected.nodes;
    nodes_with_many += nodes;
  }
  EXPECT_LT(nodes_with_many, nodes_with_two);
}

TEST(Round, GoesOnFromItsFrontWithOtherTablesAndThreads) {
  const Position position(ordinary_fifteen().board, ordinary_fifteen().goal);
  const auto tables = tables_of(tiers_for(position.shape, position.blank_home).front());
  const std::array searches{make_conflict_search(position), make_pattern_search(position, *tables)};
  const Path expected = deepen(*searches[1]).path;
  for (const int length : {53, 55}) {
    std::optional<Path> front = Path();
    std::optional<Path> found;
    int turn = 0;
    for (; front && !found; ++turn) {
      Round round(*searches[turn % 5 == 4 ? 1 : 0], length, *front, 0);
      found = round.run(turn % 2 + 1, [&] { return round.nodes() > 5000; });
      ASSERT_TRUE(!round.front() || !comes_before(*round.front(), *front));
      front = round.front();
    }
    EXPECT_GT(turn, 4);
    EXPECT_EQ(found, length == 55 ? std::optional(expected) : std::nullopt);
  }
}

TEST(Round, KnowsRoughlyWhatShareOfItIsDone) {
  const Position position(ordinary_fifteen().board, ordinary_fifteen().goal);
  const auto search = make_conflict_search(position);
  const RoundProfile profile(*search, 53);
  Round whole(*search, 53, {}, 0);
  whole.run(1, [] { return false; });
  for (const double share : {0.25, 0.5, 0.75}) {
    Round part(*search, 53, {}, 0);
    part.run(1, [&] { return part.nodes() > share * whole.nodes(); });
    EXPECT_NEAR(profile.share_before(part.front().value()), share, 0.12);
  }
}

// A search that is weakened but still right fails here. One that is improved needs new figures.
TEST(Search, ExpandsThePinnedNumberOfNodes) {
  check::Random random(6);
  const auto nodes = [](const Instance& instance, int tier) {
    const Position position(instance.board, instance.goal);
    if (tier < 0) return deepen(*make_conflict_search(position)).nodes;
    const auto tables = tables_of(tiers_for(position.shape, position.blank_home).at(tier));
    const std::uint64_t count = deepen(*make_pattern_search(position, *tables)).nodes;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      EXPECT_EQ(deepen(*make_pattern_search(position, *tables)).nodes, count) << name_of(isa);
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
