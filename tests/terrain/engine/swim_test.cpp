#include <array>
#include <cmath>

#include "check/terrain/landscapes.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

TEST(Swim, SolvesTheContestExample) {
  const std::array heights{0, 2, 1, 3};
  EXPECT_EQ(swim({heights.data(), {2, 2}}, {0, 0}, {1, 1}), Height(3));
}

TEST(Swim, MatchesDijkstraWithItsRouteAndPass) {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(30, random);
    const auto from = grid.any_cell_with_data(random);
    const auto to = grid.any_cell_with_data(random);
    if (!from || !to) continue;
    const Neighbors neighbors = any_neighbors(random);
    const ForcedTileSide side(random.between(2, 24));
    const Control control{random.chance(0.1) ? 2U : 1U};
    ASSERT_TRUE(is_best_crossing(grid, {*from, *to}, neighbors,
                                 swim_route(grid.view(), *from, *to, neighbors, control)))
        << "seed " << seed;
  }
}

TEST(Swim, AnswersPairsAsDijkstraDoes) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(30, random);
    std::vector<Pair> pairs;
    for (int left = random.below(40); left > 0; --left) {
      const auto from = grid.any_cell_with_data(random);
      const auto to = grid.any_cell_with_data(random);
      if (from && to) pairs.push_back({*from, *to});
    }
    const Neighbors neighbors = any_neighbors(random);
    const ForcedTileSide side(random.between(2, 24));
    const auto levels = swim_pairs(grid.view(), pairs, neighbors);
    ASSERT_EQ(levels.size(), pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_EQ(grid.plain(levels[i]),
                swim_level(grid.reference, grid.index_of(pairs[i].from), grid.index_of(pairs[i].to),
                           static_cast<int>(neighbors)))
          << "seed " << seed;
    }
  }
}

TEST(Swim, TellsTheHighestIntegerFromAWall) {
  const std::array<std::int64_t, 3> heights{0, INT64_MAX, 0};
  const std::array<std::uint8_t, 3> valid{1, 0, 1};
  EXPECT_EQ(swim({heights.data(), {1, 3}}, {0, 0}, {0, 2}), Height(INT64_MAX));
  EXPECT_EQ(swim({heights.data(), {1, 3}, {CellType::int64}, 0, {valid.data()}}, {0, 0}, {0, 2}),
            std::nullopt);
}

TEST(Swim, NamesTheFirstBadEnd) {
  const std::array<float, 3> heights{1, NAN, 3};
  const GridView grid(heights.data(), {1, 3});
  EXPECT_THROW(swim(grid, {0, 1}, {0, 2}), InputError);
  EXPECT_THROW(swim(grid, {0, 0}, {1, 0}), InputError);
  for (const Cell bad : {Cell{0, 1}, Cell{0, 3}}) {
    const std::vector<Pair> pairs{{{0, 0}, {0, 2}}, {{0, 0}, bad}, {bad, bad}};
    try {
      swim_pairs(grid, pairs);
      ADD_FAILURE() << "a bad end was let through";
    } catch (const PairError& error) {
      EXPECT_EQ(error.index(), 1U);
    }
  }
}

}  // namespace
}  // namespace quintet::terrain
