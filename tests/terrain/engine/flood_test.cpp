#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "check/terrain/landscapes.hpp"
#include "common/core/isa.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Flood, MatchesPriorityFloodOnEveryThreeByThreeGrid) {
  check::Terrain<float> terrain{3, 3, std::vector<float>(9)};
  for (int code = 0; code < 19683; ++code) {
    int digits = code;
    for (float& height : terrain.heights) {
      height = digits % 3 == 2 ? NAN : static_cast<float>(digits % 3);
      digits /= 3;
    }
    if (std::isnan(terrain.heights[1])) continue;
    const ForcedTileSide side(2 + code % 2);
    for (const Neighbors neighbors : {Neighbors::four, Neighbors::eight}) {
      std::vector<float> levels(9);
      flood({terrain.heights.data(), {3, 3}}, {levels.data()}, {{{0, 1}}}, neighbors, {1});
      const auto expected = flood_levels(terrain, {1}, static_cast<int>(neighbors));
      ASSERT_TRUE(std::equal(levels.begin(), levels.end(), expected.begin(), [](float a, float b) {
        return std::isnan(a) ? b != b : a == b;
      })) << code;
    }
  }
}

TEST(Flood, MatchesPriorityFloodWithAnyTilesKernelsAndThreads) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(40, random);
    const SampleTask sample(grid, random);
    const Raised raised = solve_in_memory(grid, sample.task);
    ASSERT_TRUE(matches_reference(grid, sample, raised)) << "seed " << seed;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      const ForcedTileSide side(random.chance(0.1) ? 2 : random.between(3, 40));
      const Control control{random.chance(0.1) ? 2U : 1U};
      ASSERT_TRUE(solve_in_memory(grid, sample.task, control) == raised) << "seed " << seed;
    }
  }
}

TEST(Flood, MatchesPriorityFloodOnFullSizeTiles) {
  check::Random random(1);
  constexpr std::size_t kRows = 270;
  constexpr std::size_t kColumns = 520;
  const std::array<std::pair<check::Terrain<float>, CellType>, 6> cases{{
      {check::fractal_terrain(kRows, kColumns, 1), CellType::float32},
      {check::permutation_terrain(kRows, kColumns, 1), CellType::int16},
      {check::checkerboard_terrain(kRows, kColumns, 1), CellType::float64},
      {check::spiral_terrain(kRows, kColumns), CellType::int32},
      {check::maze_terrain(kRows, kColumns, 1), CellType::uint64},
      {check::flat_terrain(kRows, kColumns), CellType::uint8},
  }};
  for (const auto& [terrain, type] : cases) {
    const SampleGrid grid(terrain, type, random);
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      const SampleTask sample(grid, random);
      ASSERT_TRUE(matches_reference(grid, sample, solve_in_memory(grid, sample.task)));
    }
  }
}

TEST(Flood, LabelsATileWithAPitOrASummitInEveryCell) {
  std::vector<std::uint32_t> heights(kTileSide * kTileSide);
  for (std::size_t i = 0; i < heights.size(); ++i) {
    heights[i] = (i / kTileSide + i) % 2 == 0 ? 1 : UINT32_MAX;
  }
  std::vector<std::uint32_t> levels(heights.size());
  flood({heights.data(), {kTileSide, kTileSide}}, {levels.data()}, {{{0, 0}}});
  EXPECT_EQ(levels[0], 1U);
  EXPECT_EQ(std::count(levels.begin(), levels.end(), UINT32_MAX) + 1, std::ssize(levels));
}

TEST(Fill, NeverRaisesOneZeroToTheOther) {
  const std::array<float, 9> heights{0, 0, 0, 0, -0.0F, 0, 0, 0, 0};
  std::array<float, 9> levels{};
  fill({heights.data(), {3, 3}}, {levels.data()});
  EXPECT_TRUE(std::signbit(levels[4]));
}

TEST(Fill, DrainsIntoOuterNoDataButNotIntoHoles) {
  const std::vector<float> heights{9, 9, 9,   9, 9, 9, 9,    //
                                   9, 1, NAN, 1, 9, 2, NAN,  //
                                   9, 9, 9,   9, 9, 9, 9};
  std::vector<float> levels(heights.size());
  const auto pits_after = [&](Outlets outlets) {
    fill({heights.data(), {3, 7}}, {levels.data()}, outlets, Neighbors::four);
    return std::pair{levels[8], levels[12]};
  };
  EXPECT_EQ(pits_after(Outlets::nodata), std::pair(1.F, 2.F));
  EXPECT_EQ(pits_after(Outlets::outer_nodata), std::pair(9.F, 2.F));
  EXPECT_EQ(pits_after(Outlets::edge), std::pair(9.F, 9.F));
}

TEST(Flood, RefusesBadSourcesAndOutputs) {
  std::array<double, 4> heights{1, 2, NAN, 4};
  std::array<double, 4> levels{};
  const GridView grid(heights.data(), {2, 2});
  const auto flood_from = [&](Cell cell) { flood(grid, {levels.data()}, {{cell}}); };
  const Cell hole{1, 0};
  const Cell outside{0, 2};
  EXPECT_THAT([&] { flood_from(hole); },
              ThrowsMessage<InputError>(HasSubstr("[1, 0] has no data")));
  EXPECT_THAT([&] { flood_from(outside); }, ThrowsMessage<InputError>(HasSubstr("outside")));
  EXPECT_THROW(fill(grid, {}), InputError);
  EXPECT_THROW(fill(grid, {heights.data()}), InputError);
}

TEST(GridView, ChecksItself) {
  const std::array<std::int16_t, 4> cells{1, 2, 3, 4};
  const Encoding shorts{CellType::int16};
  EXPECT_THROW(GridView(cells.data(), {0, 2}), InputError);
  EXPECT_THROW(GridView(cells.data(), {1ULL << 32, 1ULL << 32}), InputError);
  EXPECT_THROW(GridView(nullptr, {2, 2}, shorts), InputError);
  EXPECT_THROW(GridView(cells.data(), {2, 2}, shorts, 1), InputError);
  EXPECT_THROW(GridView(cells.data(), {2, 2}, {CellType::int16, 1.0}), InputError);
  const GridView grid(cells.data(), {2, 2}, {CellType::int16, std::int16_t{2}});
  EXPECT_EQ(grid.at({0, 1}), std::nullopt);
  EXPECT_EQ(grid.part({{1, 1}, {1, 1}}).at({}), Height(std::int16_t{4}));
  EXPECT_THROW((void)grid.at({2, 0}), InputError);
  EXPECT_THROW((void)grid.part({{1, 1}, {1, 2}}), InputError);
}

TEST(Fill, StopsWhereverItIsCancelled) {
  const auto terrain = check::permutation_terrain(40, 40, 1);
  std::vector<float> levels(terrain.heights.size());
  const ForcedTileSide side(2);
  for (int checks = 0; checks < 800; checks += 37) {
    std::atomic<int> left = checks;
    // It says so only once, so every other thread has to be stopped by the engine.
    const Control control{0, [&] { return left-- == 0; }};
    EXPECT_THROW(fill({terrain.heights.data(), {40, 40}}, {levels.data()}, Outlets::nodata,
                      Neighbors::eight, control),
                 Cancelled);
  }
}

}  // namespace
}  // namespace quintet::terrain
