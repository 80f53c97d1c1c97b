#include "quintet/terrain/drain.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "check/terrain/drainage.hpp"
#include "check/terrain/landscapes.hpp"
#include "common/core/isa.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Codes = std::vector<std::uint8_t>;

Codes drained(const GridView& grid, std::span<const CellSize> sizes = {},
              Outlets outlets = Outlets::nodata, unsigned threads = 1) {
  Codes codes(grid.shape().cells(), 77);
  drain(grid, codes, sizes, outlets, {threads});
  return codes;
}

std::vector<std::uint64_t> counts_of(const Codes& codes, Shape shape) {
  std::vector<std::uint64_t> counts(codes.size());
  accumulate_cells({codes, shape}, counts);
  return counts;
}

testing::AssertionResult keeps_rules(const check::Terrain<long double>& terrain, const Codes& codes,
                                     std::span<const CellSize> sizes, Outlets outlets) try {
  std::vector<check::Spacing> spacings(terrain.rows);
  for (std::size_t row = 0; row < terrain.rows && !sizes.empty(); ++row) {
    const CellSize size = sizes[row % sizes.size()];
    spacings[row] = {size.width, size.height, size.skew};
  }
  std::ignore = check::Ways(terrain.rows, terrain.columns, codes)
                    .check_rules(terrain, spacings, static_cast<check::Drains>(outlets));
  return testing::AssertionSuccess();
} catch (const check::Fault& fault) {
  return testing::AssertionFailure() << fault.what();
}

template <class Number>
bool same_numbers(const std::vector<Number>& ours, const std::vector<long double>& plain) {
  return std::ranges::equal(ours, plain, [](long double a, long double b) {
    return std::isnan(b) ? std::isnan(a) : std::abs(a - b) <= 1e-15 * std::abs(b) || a == b;
  });
}

TEST(Drain, KeepsTheRulesOnEverySmallGrid) {
  // The six inner cells of a grid in a rim with one notch take every mix of three heights and a
  // hole.
  check::Terrain<long double> terrain{4, 5, std::vector<long double>(20, 2)};
  terrain.heights[9] = 1;
  for (int code = 0; code < 4096; ++code) {
    for (int i = 0; i < 6; ++i) {
      const int digit = code >> 2 * i & 3;
      terrain.heights[6 + i / 3 * 5 + i % 3] = digit == 3 ? NAN : static_cast<float>(digit);
    }
    const std::vector<float> heights(terrain.heights.begin(), terrain.heights.end());
    const ForcedTileSide side(2 + code % 5);
    for (const Outlets outlets : {Outlets::nodata, Outlets::edge}) {
      ASSERT_TRUE(keeps_rules(terrain, drained({heights.data(), {4, 5}}, {}, outlets), {}, outlets))
          << code;
    }
  }
}

TEST(Drain, KeepsTheRulesWithAnyTilesTypesKernelsAndThreads) {
  for (std::uint64_t seed = 0; seed < 1200; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(40, random);
    std::vector<CellSize> sizes(random.chance(0.5) ? grid.shape.rows : random.below(2U));
    for (CellSize& size : sizes) {
      size = {random.between(1, 4) * 7.0, random.between(1, 4) * 7.0, random.chance(0.2) ? 0.3 : 0};
    }
    const auto outlets = static_cast<Outlets>(random.below(3));
    const ForcedTileSide side(random.chance(0.2) ? 2 : random.between(3, 45));
    const Codes codes = drained(grid.view(), sizes, outlets, random.chance(0.1) ? 2 : 1);
    ASSERT_TRUE(keeps_rules(grid.reference, codes, sizes, outlets)) << "seed " << seed;
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      ASSERT_EQ(drained(grid.view(), sizes, outlets), codes) << "seed " << seed;
    }
  }
}

TEST(Drain, KeepsTheRulesAcrossFullTiles) {
  for (const auto& ground : {check::fractal_terrain(300, 530, 1), check::flat_terrain(520, 260),
                             check::spiral_terrain(260, 300), check::maze_terrain(260, 300, 1),
                             check::tied_terrain(260, 300, 3, 1)}) {
    const Shape shape{ground.rows, ground.columns};
    const Codes codes = drained({ground.heights.data(), shape}, {}, Outlets::nodata, 2);
    EXPECT_TRUE(
        keeps_rules({shape.rows, shape.columns, {ground.heights.begin(), ground.heights.end()}},
                    codes, {}, Outlets::nodata));
    const check::Ways ways(shape.rows, shape.columns, codes);
    EXPECT_TRUE(same_numbers(counts_of(codes, shape),
                             ways.accumulation(std::vector<long double>(codes.size(), 1))));
  }
}

TEST(Drain, TheHighestGroundOnEachWayIsItsFillLevel) {
  for (const auto& ground : {check::fractal_terrain(50, 60, 2), check::maze_terrain(31, 41, 2),
                             check::tied_terrain(50, 60, 4, 2)}) {
    const Shape shape{ground.rows, ground.columns};
    const ForcedTileSide side(7);
    const Codes codes = drained({ground.heights.data(), shape});
    const auto levels = check::fill_levels(ground, check::Drains{}, 8);
    for (std::size_t start = 0; start < codes.size(); ++start) {
      float highest = ground.heights[start];
      for (std::size_t cell = start; codes[cell] != kFlowEnds;) {
        const Step step = kStepOfCode[codes[cell]];
        cell += kStepRows[step] * shape.columns + kStepColumns[step];
        highest = std::max(highest, ground.heights[cell]);
      }
      ASSERT_EQ(highest, levels[start]) << start;
    }
  }
}

TEST(Drain, MeasuresSlopesOnTheGround) {
  const std::vector<float> heights{9, 3, 9, 9, 5, 4, 9, 9, 9};
  const GridView grid(heights.data(), {3, 3});
  EXPECT_EQ(drained(grid)[4], 64);
  EXPECT_EQ(drained(grid, std::array{CellSize{1, 3}})[4], 1);
  EXPECT_EQ(drained(grid, std::array{CellSize{49, 98}})[4], 1) << "a tie goes east";
}

TEST(Drain, EveryKernelTellsSlopesThatSinglePrecisionWouldTie) {
  // The drops to the east and the north differ by less than a float can hold.
  const std::vector<float> heights{2e8, 1, 2e8, 2e8, 1e8, 2, 2e8, 2e8, 2e8};
  const std::vector<float> tiny{9, 0, 9, 9, 3e-45F, 1e-45F, 9, 9, 9};
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    EXPECT_EQ(drained({heights.data(), {3, 3}})[4], 64);
    EXPECT_EQ(drained({heights.data(), {3, 3}}, std::array{CellSize{1, 1 + 2e-8}})[4], 1);
    EXPECT_EQ(drained({tiny.data(), {3, 3}}, std::array{CellSize{1, 1.9}})[4], 64);
  }
}

TEST(Drain, FollowsTheChannelBehindAnEmbankment) {
  constexpr Shape kShape{600, 300};
  const auto channel = [](double row) { return 240 + 35 * std::sin(row / 40); };
  for (const bool whole_metres : {false, true}) {
    std::vector<float> heights;
    for (std::uint64_t cell = 0; cell < kShape.cells(); ++cell) {
      const auto row = static_cast<double>(std::uint64_t{cell / kShape.columns});
      const double aside = std::abs(static_cast<double>(cell % kShape.columns) - channel(row));
      double height = 40 - row / 20 + aside;
      if (row == 560) height = std::max(height, 30.0);
      heights.push_back(static_cast<float>(whole_metres ? std::round(height) : height));
    }
    const auto counts = counts_of(drained({heights.data(), kShape}), kShape);
    for (std::uint64_t row = 200; row < 530; ++row) {
      const std::uint64_t* first = &counts[row * kShape.columns];
      const auto stream = std::max_element(first, first + kShape.columns) - first;
      ASSERT_NEAR(static_cast<double>(stream), channel(static_cast<double>(row)), 2) << row;
    }
  }
}

TEST(Drain, GathersWaysDownTheMiddleOfALevelValley) {
  constexpr Shape kShape{700, 41};
  std::vector<std::int16_t> heights(kShape.cells(), 1);
  for (std::uint64_t cell = 0; cell < heights.size(); ++cell) {
    if (cell < 41 || cell % 41 == 0 || cell % 41 == 40) heights[cell] = 2;
  }
  const auto counts = counts_of(drained({heights.data(), kShape}), kShape);
  for (std::uint64_t row = 200; row < 650; ++row) {
    ASSERT_GT(counts[row * 41 + 20], (row - 25) * 39) << row;
  }
}

TEST(Drain, AllThatFollowsFromDirectionsMatchesThePlainCode) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(40, random);
    Codes codes = drained(grid.view());
    // Other tools point their outlets off the grid, or at no data.
    for (std::size_t cell = 0; cell < codes.size(); ++cell) {
      const bool is_open = cell < grid.shape.columns || codes[cell - grid.shape.columns] == 255;
      if (is_open && codes[cell] == 0 && random.chance(0.5)) codes[cell] = 64;
    }
    const FlowView flow{codes, grid.shape};
    const check::Ways ways(grid.shape.rows, grid.shape.columns, codes);
    const ForcedTileSide side(random.between(1, 20));
    const Control control{random.chance(0.1) ? 2U : 1U};

    std::vector<std::uint64_t> counts(codes.size(), 7);
    accumulate_cells(flow, counts, control);
    ASSERT_TRUE(same_numbers(counts, ways.accumulation(std::vector<long double>(codes.size(), 1))));
    std::vector<double> sums(codes.size());
    for (double& weight : sums) weight = random.between(-8, 99) / 4.0;
    const auto plain_sums = ways.accumulation({sums.begin(), sums.end()});
    accumulate_weights(flow, sums, control);
    ASSERT_TRUE(same_numbers(sums, plain_sums)) << seed;

    std::vector<Cell> gauges;
    std::vector<std::size_t> gauge_cells;
    for (int left = random.below(5); left > 0; --left) {
      if (const auto gauge = grid.any_cell_with_data(random)) {
        gauges.push_back(*gauge);
        gauge_cells.push_back(grid.index_of(*gauge));
      }
    }
    std::vector<std::uint32_t> labels(codes.size(), 7);
    const std::uint32_t label_count = watersheds(flow, gauges, labels);
    ASSERT_EQ(label_count, gauges.empty() ? std::ranges::max(labels) : gauges.size());
    ASSERT_TRUE(same_numbers(labels, ways.watersheds(gauge_cells))) << seed;

    Codes streams;
    for (const auto count : counts)
      streams.push_back(seed % 5 ? count >= seed % 5 : random.below(2));
    const std::vector<bool> is_stream(streams.begin(), streams.end());
    Codes orders(codes.size(), 7);
    strahler_orders(flow, streams, orders);
    ASSERT_TRUE(same_numbers(orders, ways.strahler_orders(is_stream))) << seed;
    height_above_drainage(grid.view(), flow, streams, sums);
    ASSERT_TRUE(same_numbers(sums, ways.heights_above(is_stream, grid.reference))) << seed;
  }
}

TEST(Drain, SnapsToTheGreatestCountWithinReach) {
  const std::vector<std::uint64_t> counts{1, 5, 1, 9, 1, 1, 5, 1, 1, 5, 1, 1};
  const auto snap = [&](double radius, CellSize size = {}) {
    return snap_gauge({3, 4}, counts, {1, 1}, radius, {&size, 1});
  };
  EXPECT_EQ(snap(0), (Cell{1, 1}));
  EXPECT_EQ(snap(1), (Cell{0, 1}));
  EXPECT_EQ(snap(2.2), (Cell{0, 1}));
  EXPECT_EQ(snap(2.3), (Cell{0, 3}));
  EXPECT_EQ(snap(INFINITY), (Cell{0, 3}));
  EXPECT_EQ(snap(30, {20, 30}), (Cell{1, 2}));
  EXPECT_THROW(snap(NAN), InputError);
}

TEST(Drain, NamesTheCellOfALoopOrAnUnknownCode) {
  for (const std::size_t tile : {1, 2, 256}) {
    const ForcedTileSide side(tile);
    const auto count = [](const Codes& codes) { return [=] { counts_of(codes, {2, 3}); }; };
    EXPECT_THAT(count({1, 1, 4, 0, 64, 16}),
                ThrowsMessage<InputError>(testing::ContainsRegex("loop through cell .[01], [12]")));
    EXPECT_THAT(count({1, 1, 4, 0, 3, 16}), ThrowsMessage<InputError>(HasSubstr("[1, 1] holds 3")));
  }
}

TEST(Drain, RefusesArraysAndSizesThatDoNotFit) {
  Codes heights(6);
  const GridView grid(heights.data(), {3, 2});
  Codes codes(5);
  EXPECT_THROW(drain(grid, codes), InputError);
  EXPECT_THROW(drain(grid, heights), InputError);
  EXPECT_THROW(drained(grid, std::vector<CellSize>(2)), InputError);
  EXPECT_THROW(drained(grid, std::array{CellSize{0, 1}}), InputError);
  codes.assign(6, kFlowNoData);
  EXPECT_THROW(drain(grid, codes, {}, Outlets::edge, {.cancelled = [] { return true; }}),
               Cancelled);
  std::vector<std::uint32_t> labels(6);
  EXPECT_THROW(watersheds({codes, {3, 2}}, std::array{Cell{3, 0}}, labels), InputError);
  EXPECT_THROW(watersheds({codes, {3, 2}}, std::array{Cell{0, 0}}, labels), InputError);
}

TEST(Drain, ThePlainCheckFindsEachBrokenRule) {
  const check::Terrain<long double> terrain{
      4, 5, {9, 9, 9, 9, 9, 9, 1, 2, 3, 5, 9, 4, 4, 4, 9, 9, 9, 9, 9, 9}};
  const std::vector<float> heights(terrain.heights.begin(), terrain.heights.end());
  const Codes sound = drained({heights.data(), {4, 5}});
  EXPECT_THAT(std::vector(&sound[6], &sound[10]), ElementsAre(1, 1, 1, 0));
  const auto fault_with = [&](std::size_t cell, std::uint8_t code) {
    Codes codes = sound;
    codes[cell] = code;
    return std::string(keeps_rules(terrain, codes, {}, Outlets::nodata).message());
  };
  EXPECT_THAT(fault_with(1, 2), HasSubstr("steepest"));
  EXPECT_THAT(fault_with(7, 16), HasSubstr("loop"));
  EXPECT_THAT(fault_with(7, 0), HasSubstr("dead end"));
  EXPECT_THAT(fault_with(9, 1), HasSubstr("outlet"));
  EXPECT_THAT(fault_with(6, 255), HasSubstr("has data"));
  EXPECT_THAT(fault_with(13, 128), HasSubstr("low ground"));
}

}  // namespace
}  // namespace quintet::terrain
