#include "quintet/terrain/stages.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "check/terrain/landscapes.hpp"
#include "check/terrain/stages.hpp"
#include "common/core/isa.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/orderless_sum.hpp"

namespace quintet::terrain {
namespace {

TEST(OrderlessSum, IsTheSameInAnyOrderAndAnyGroups) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check::Random random(seed);
    std::vector<double> terms(random.between(1, 200));
    const int spread = random.chance(0.5) ? 20 : 900;
    long double plain = 0;
    OrderlessSum whole;
    for (double& term : terms) {
      const int exponent = static_cast<int>(random.below(2 * spread)) - spread;
      term = random.chance(0.1) ? 0 : std::ldexp(random.unit(), exponent);
      plain += term;
      whole.add(term);
    }
    ASSERT_LE(std::abs(whole.value() - plain), 1e-12L * plain) << "seed " << seed;
    random.shuffle(terms);
    std::array<OrderlessSum, 2> groups;
    for (const double term : terms) groups[random.below(2)].add(term);
    groups[0].merge(groups[1]);
    ASSERT_EQ(groups[0].value(), whole.value()) << "seed " << seed;
  }
}

bool is_near_amount(double actual, long double expected, long double slack) {
  return actual == static_cast<double>(expected) ||
         std::abs(actual - expected) <= 1e-12L * expected + slack;
}

TEST(StageCurve, MatchesPlainSumsWithAnyTypeAndParts) {
  int wet_stages = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(24, random);
    const auto source = grid.any_cell_with_data(random);
    if (!source) continue;
    const Raised raised = solve_in_memory(grid, {grid.shape, Sources{{*source}}});
    const GridView levels(raised.cells.data(), grid.shape, grid.encoding, 0, {raised.valid.data()});
    const auto plain_levels = flood_levels(grid.reference, {grid.index_of(*source)}, 4);

    std::vector<long double> plain_surfaces{0};
    for (int left = random.below(30); left > 0; --left) {
      const long double height = grid.reference.heights[random.below(grid.shape.cells())];
      if (std::abs(height) < 1e300L) plain_surfaces.push_back(height + 0.25L * random.below(3));
    }
    std::ranges::sort(plain_surfaces);
    std::vector<long double> surfaces = plain_surfaces;
    for (long double& surface : surfaces) surface *= grid.encoding.reversed ? -1 : 1;
    std::vector<double> areas(random.chance(0.5) ? 1 : grid.shape.rows);
    for (double& area : areas) area = (random.chance(0.2) ? 0.1 : 900) * random.unit();
    std::vector<std::uint8_t> sea(grid.shape.cells());
    for (std::uint8_t& cell : sea) cell = random.chance(0.3) ? 7 : 0;

    const ForcedIsa kernel(supported_isas()[seed % supported_isas().size()]);
    StageCurve curve(grid.encoding, surfaces, areas);
    curve.add({}, grid.view(), levels, {sea.data()});
    const std::vector<Stage> stages = curve.stages();
    std::vector<std::uint32_t> numbers(grid.shape.cells());
    curve.number_cells(levels, numbers);
    for (std::uint32_t i = 0; i < stages.size(); ++i) {
      const check::PlainStage plain = check::stage_at(
          grid.reference, plain_levels, plain_surfaces[i], areas, {sea.begin(), sea.end()});
      const long double slack = 1e-15L * std::max(-plain_surfaces[0], std::abs(plain_surfaces[i]));
      ASSERT_EQ(stages[i].cells, plain.cells) << "seed " << seed;
      ASSERT_EQ(std::ranges::count_if(numbers, [i](auto n) { return n > 0 && n <= i + 1; }),
                plain.cells);
      ASSERT_TRUE(is_near_amount(stages[i].area, plain.area, 0) &&
                  is_near_amount(stages[i].land_area, plain.land_area, 0) &&
                  is_near_amount(stages[i].max_depth, plain.max_depth, slack) &&
                  is_near_amount(stages[i].volume, plain.volume, slack * plain.area) &&
                  is_near_amount(stages[i].land_volume, plain.land_volume, slack * plain.area))
          << "seed " << seed << ", level " << i;
      wet_stages += plain.volume > 0 ? 1 : 0;
    }

    std::vector<Window> parts =
        cut({{}, grid.shape}, {1 + random.below(9UL), 1 + random.below(9UL)});
    random.shuffle(parts);
    const ForcedIsa portable(Isa::portable);
    std::array halves{StageCurve(grid.encoding, surfaces, areas),
                      StageCurve(grid.encoding, surfaces, areas)};
    for (const Window& part : parts) {
      halves[random.below(2)].add(part.origin, grid.view().part(part), levels.part(part),
                                  mask_from({sea.data()}, grid.shape.columns, part.origin));
    }
    halves[0].merge(halves[1].sums());
    ASSERT_TRUE(halves[0].stages() == stages) << "seed " << seed;
  }
  EXPECT_GT(wet_stages, 2000);
}

TEST(StageCurve, SumsHeightsOfEverySizeAndMoreThanSixtyFourBitsOfThem) {
  for (int exponent = -40; exponent <= 40; ++exponent) {
    const std::array heights{std::ldexp(-1.2345678F, exponent), std::ldexp(0.7654321F, exponent)};
    const GridView grid(heights.data(), {1, 2});
    const std::vector<long double> surfaces{heights[1], 1e300L};
    StageCurve curve(grid.encoding(), surfaces);
    curve.add({}, grid, grid);
    EXPECT_EQ(curve.stages()[0].volume, double{heights[1]} - heights[0]) << exponent;
  }
  const std::vector<std::uint16_t> plateau(400'000, 65'000);
  const GridView grid(plateau.data(), {400, 1000});
  StageCurve curve(grid.encoding(), std::vector{65'000.5L});
  curve.add({}, grid, grid, {}, {1});
  EXPECT_EQ(curve.stages()[0].volume, 200'000);
}

TEST(StageCurve, CoversEitherZeroAtEitherZero) {
  std::vector<float> heights(40, 0.0F);
  std::fill_n(heights.begin(), 17, -0.0F);
  const GridView grid(heights.data(), {1, heights.size()});
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    for (const long double zero : {0.0L, -0.0L}) {
      StageCurve curve(grid.encoding(), std::vector{zero});
      curve.add({}, grid, grid);
      EXPECT_EQ(curve.stages()[0], Stage({.cells = 40, .area = 40, .land_area = 40}));
    }
  }
}

TEST(StageCurve, LeavesOutFloatsThatAreNoDataWithEveryKernel) {
  std::vector<float> heights;
  for (int i = 0; i < 100; ++i) heights.insert(heights.end(), {-9999, NAN, 1, 0x1p-10F, 3});
  const GridView grid(heights.data(), {1, heights.size()}, {CellType::float32, -9999.0F});
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    StageCurve curve(grid.encoding(), std::vector{2.0L});
    curve.add({}, grid, grid);
    EXPECT_EQ(curve.stages()[0].cells, 200);
    EXPECT_EQ(curve.stages()[0].volume, 100 * (3 - 0x1p-10));
  }
}

TEST(StageCurve, DoesNotDependOnThreads) {
  const check::Terrain<float> terrain = check::fractal_terrain(400, 400, 1);
  const GridView heights(terrain.heights.data(), {400, 400});
  const std::vector<long double> surfaces{300.1L, 900.7L, 1500.3L, 4000};
  const auto stages_on = [&](unsigned threads) {
    StageCurve curve(heights.encoding(), surfaces);
    curve.add({}, heights, heights, {}, {threads});
    return curve.stages();
  };
  EXPECT_EQ(stages_on(1).back().cells, 160000);
  EXPECT_TRUE(stages_on(1) == stages_on(2));
}

TEST(StageCurve, RefusesWhatItCannotSum) {
  const std::vector<long double> rising{1, 2};
  const std::array<float, 2> cells{};
  const GridView grid(cells.data(), {2, 1});
  EXPECT_THROW(StageCurve({}, {}), InputError);
  EXPECT_THROW(StageCurve({}, std::vector<long double>{2, 1}), InputError);
  EXPECT_THROW(StageCurve({}, std::vector<long double>{NAN}), InputError);
  EXPECT_THROW(StageCurve({}, rising, std::vector{-1.0}), InputError);
  EXPECT_THROW(StageCurve({}, rising).add({}, grid, grid), InputError);
  EXPECT_THROW(StageCurve(grid.encoding(), rising, std::vector{1.0, 2.0}).add({1, 0}, grid, grid),
               InputError);
  EXPECT_THROW(StageCurve({}, rising).merge({}), InputError);
}

}  // namespace
}  // namespace quintet::terrain
