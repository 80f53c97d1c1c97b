#include "quintet/terrain/hollows.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "check/terrain/landscapes.hpp"
#include "check/terrain/standing_water.hpp"
#include "common/core/isa.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/hollows/hollows.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Random rules for a grid, as the engine and the reference take them.
struct SampleRunoff {
  SampleRunoff(const SampleGrid& grid, check::Random& random)
      : sizes(random.chance(0.5) ? grid.shape.rows : random.below(2U)), plain{grid.reference} {
    for (CellSize& size : sizes) {
      size = {random.between(1, 4) * 7.0, random.between(1, 4) * 7.0, random.chance(0.2) ? 0.6 : 0};
    }
    rules = {.outlets = static_cast<Outlets>(random.below(3)),
             .neighbors = any_neighbors(random),
             .sizes = sizes,
             .scale = random.chance(0.7) ? 1 : 0.1};
    plain.neighbors = static_cast<int>(rules.neighbors);
    plain.outlets =
        shore_cells(grid.reference, static_cast<check::Drains>(rules.outlets), plain.neighbors);
    std::ranges::copy(check::edge_cells(grid.shape.rows, grid.shape.columns),
                      std::back_inserter(plain.outlets));
    if (const auto sink = grid.any_cell_with_data(random); sink && random.chance(0.3)) {
      sinks.resize(grid.shape.cells());
      sinks[grid.index_of(*sink)] = 1;
      rules.sinks = random.chance(0.5) ? Sources{{*sink}} : Sources{.mask = {sinks.data()}};
      plain.outlets.push_back(grid.index_of(*sink));
    }
    for (std::size_t row = 0; row < grid.shape.rows; ++row) {
      const CellSize size = sizes.empty() ? CellSize{} : sizes[row % sizes.size()];
      plain.spacings.push_back({size.width, size.height, size.skew});
      plain.areas.push_back(size.width * size.height * (size.skew == 0 ? 1 : 0.8L));
    }
  }

  [[nodiscard]] bool is_bottomless() const {
    const auto levels = flood_levels(plain.terrain, plain.outlets, plain.neighbors);
    for (std::size_t cell = 0; cell < levels.size(); ++cell) {
      if (std::isinf(levels[cell] - plain.terrain.heights[cell])) return true;
    }
    return false;
  }

  std::vector<CellSize> sizes;
  std::vector<std::uint8_t> sinks;
  RunoffRules rules;
  check::Catchment plain;
};

bool is_near(long double ours, long double right, long double share = 1e-12) {
  return std::abs(ours - right) <= share * std::abs(right);
}

struct Shower {
  Shower(const GridView& grid, const Rainfall& rainfall, const RunoffRules& rules = {},
         unsigned threads = 1)
      : depths(grid.shape().cells()) {
    const bool is_wide = depth_type(grid.encoding().type) == CellType::float64;
    std::vector<float> narrow(depths.size());
    balance = rain(grid, rainfall, is_wide ? static_cast<void*>(depths.data()) : narrow.data(),
                   rules, UINT64_MAX, {threads});
    if (!is_wide) depths.assign(narrow.begin(), narrow.end());
    for (double& depth : depths) {
      EXPECT_FALSE(depth <= 0) << "a dry cell has no data";
      if (std::isnan(depth)) depth = 0;
    }
  }

  std::vector<double> depths;
  WaterBalance balance;
};

testing::AssertionResult is_plain_rain(const Shower& ours, const check::Catchment& ground,
                                       std::vector<long double> rain, double scale = 1) {
  for (long double& depth : rain) depth /= scale;
  const check::PlainRain plain = rain_drop_by_drop(ground, rain);
  for (std::size_t cell = 0; cell < rain.size(); ++cell) {
    const long double right = plain.depths[cell] * scale;
    if (std::abs(ours.depths[cell] - right) <= 1e-7 * right + 1e-9) continue;
    return testing::AssertionFailure() << cell << " has " << ours.depths[cell] << ", not " << right;
  }
  const auto [fallen, held, lost] = ours.balance;
  if (is_near(fallen, plain.fallen * scale) && is_near(lost, plain.lost * scale, 1e-9) &&
      is_near(held + lost, fallen)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << fallen << " fell, " << held << " held, " << lost << " lost";
}

TEST(Rain, EqualsTheDropByDropReferenceOnEverySmallGrid) {
  check::Terrain<long double> terrain{4, 5, std::vector<long double>(20, 3)};
  terrain.heights[9] = 2;
  for (int code = 0; code < 4096; ++code) {
    for (int i = 0; i < 6; ++i) terrain.heights[6 + i / 3 * 5 + i % 3] = code >> 2 * i & 3;
    const std::vector<double> heights(terrain.heights.begin(), terrain.heights.end());
    const int neighbors = code % 7 < 3 ? 4 : 8;
    const double depth = 0.25 * (1 + code % 5);
    const Shower ours({heights.data(), {4, 5}}, {depth},
                      {.neighbors = static_cast<Neighbors>(neighbors)});
    const check::Catchment ground{
        terrain, neighbors, check::edge_cells(4, 5), {4, check::Spacing{}}, {1, 1, 1, 1}};
    ASSERT_TRUE(is_plain_rain(ours, ground, std::vector<long double>(20, depth))) << code;
  }
}

TEST(Rain, EqualsTheDropByDropReferenceWithAnyRulesTypesTilesAndKernels) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(30, random);
    const SampleRunoff sample(grid, random);
    const ForcedTileSide side(random.between(2, 35));
    std::vector<float> pattern(grid.shape.cells(), 1);
    Rainfall rainfall{std::pow(10, 4 * random.unit() - 2)};
    std::vector<long double> rain(pattern.size(), rainfall.depth);
    if (random.chance(0.5)) {
      for (std::size_t cell = 0; cell < rain.size(); ++cell) {
        pattern[cell] = random.chance(0.7) ? NAN : static_cast<float>(random.below(9));
        rain[cell] = std::isnan(pattern[cell]) ? 0 : rainfall.depth * pattern[cell];
      }
      rainfall = {0, GridView(pattern.data(), grid.shape), rainfall.depth};
    }
    if (sample.is_bottomless()) {
      EXPECT_THAT([&] { Shower(grid.view(), rainfall, sample.rules); },
                  ThrowsMessage<InputError>(HasSubstr("infinitely deep")));
      continue;
    }
    const Shower ours(grid.view(), rainfall, sample.rules, random.between(1, 2));
    ASSERT_TRUE(is_plain_rain(ours, sample.plain, rain, sample.rules.scale)) << "seed " << seed;
    const ForcedIsa portable(Isa::portable);
    const ForcedTileSide whole(kTileSide);
    ASSERT_EQ(Shower(grid.view(), rainfall, sample.rules).depths, ours.depths) << "seed " << seed;
  }
}

TEST(Rain, ConservesWaterLevelsEachLakeAndOnlyRises) {
  for (const auto& ground :
       {check::fractal_terrain(270, 300, 1), check::permutation_terrain(70, 90, 1),
        check::tied_terrain(90, 70, 5, 1), check::spiral_terrain(70, 70)}) {
    const std::vector<double> heights(ground.heights.begin(), ground.heights.end());
    std::vector<double> before(heights.size());
    for (int step = 0; step < 9; ++step) {
      const double depth = 1e-6 * std::pow(13, step);
      const Shower ours({heights.data(), {ground.rows, ground.columns}}, {depth}, {}, 2);
      long double held = 0;
      for (std::size_t cell = 0; cell < heights.size(); ++cell) {
        held += ours.depths[cell];
        ASSERT_GE(ours.depths[cell], before[cell]);
        if (ours.depths[cell] == 0) continue;
        const double level = heights[cell] + ours.depths[cell];
        for (const std::size_t row : {cell - ground.columns, cell, cell + ground.columns}) {
          for (const std::size_t other : {row - 1, row, row + 1}) {
            // A neighbour lies under the same level, or stands out of the water.
            ASSERT_NEAR(heights[other] + ours.depths[other], std::max(level, heights[other]), 1e-9);
          }
        }
      }
      EXPECT_TRUE(is_near(ours.balance.held, held, 1e-9));
      EXPECT_TRUE(
          is_near(held + ours.balance.lost, depth * static_cast<double>(heights.size()), 1e-9));
      before = ours.depths;
    }
  }
}

TEST(Rain, GivesTheDepthsOfFillInADeluge) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(30, random);
    SampleRunoff sample(grid, random);
    if (sample.is_bottomless()) continue;
    Raised filled(grid);
    fill(grid.view(), filled.output(), sample.rules.outlets, sample.rules.sinks,
         sample.rules.neighbors);
    std::vector<double> right(grid.shape.cells());
    std::vector<float> narrow(right.size());
    const bool is_wide = depth_type(grid.encoding.type) == CellType::float64;
    depths(grid.view(), {filled.cells.data(), grid.shape, grid.encoding, 0, {filled.valid.data()}},
           is_wide ? static_cast<void*>(right.data()) : narrow.data(), {}, sample.rules.scale);
    if (!is_wide) right.assign(narrow.begin(), narrow.end());
    std::ranges::replace_if(right, [](double depth) { return std::isnan(depth); }, 0);
    ASSERT_EQ(Shower(grid.view(), {1e30}, sample.rules).depths, right) << "seed " << seed;
  }
}

TEST(Rain, FillsSpillsAndMerges) {
  const std::vector<double> heights{9, 9, 9, 9, 9, 9, 2, 3, 0, 5, 9, 9, 9, 9, 9};
  const auto middle_row = [&](double on_left) {
    std::vector<double> pattern(heights.size());
    pattern[6] = on_left;
    const Shower ours({heights.data(), {3, 5}}, {.grid = GridView(pattern.data(), {3, 5})});
    return std::vector{ours.depths[6], ours.depths[7], ours.depths[8], ours.balance.lost};
  };
  EXPECT_THAT(middle_row(0.5), testing::ElementsAre(0.5, 0, 0, 0));
  EXPECT_THAT(middle_row(3), testing::ElementsAre(1, 0, 2, 0));
  EXPECT_THAT(middle_row(7), testing::ElementsAre(2, 1, 4, 0));
  EXPECT_THAT(middle_row(12), testing::ElementsAre(3, 2, 5, 2));
}

TEST(Rain, RefusesBadRainAndTooLittleMemory) {
  const std::vector<float> heights{1, -2, 3, 4, 5, 6};
  const GridView grid(heights.data(), {2, 3});
  std::vector<float> depths(6);
  const auto refusal = [&](const Rainfall& rainfall, const RunoffRules& rules = {}) {
    return [=, &depths] { rain(grid, rainfall, depths.data(), rules); };
  };
  EXPECT_THAT(refusal({-1}), ThrowsMessage<InputError>(HasSubstr("cannot be -1 deep")));
  EXPECT_THAT(refusal({NAN}), ThrowsMessage<InputError>(HasSubstr("cannot be nan deep")));
  EXPECT_THAT(refusal({.grid = grid}),
              ThrowsMessage<InputError>(HasSubstr("cell [0, 1] is negative")));
  EXPECT_THAT(refusal({.grid = GridView(heights.data(), {3, 2})}),
              ThrowsMessage<InputError>(HasSubstr("3 x 2 cells")));
  EXPECT_THAT(refusal({1}, {.scale = 0}), ThrowsMessage<InputError>(HasSubstr("scale")));
  EXPECT_THAT([&] { rain(grid, {1}, depths.data(), {}, 71); },
              ThrowsMessage<LimitError>(HasSubstr("needs 1 MiB")));
}

std::vector<std::uint32_t> ids_of(const Hollows& found, const Window& window) {
  std::vector<std::uint32_t> ids(window.shape.cells(), 77);
  found.label(window, ids);
  return ids;
}

testing::AssertionResult are_plain_hollows(const Hollows& ours, const SampleGrid& grid,
                                           const SampleRunoff& sample,
                                           const HollowFilter& filter) try {
  std::vector<std::uint8_t> codes(grid.shape.cells());
  find_directions(grid.view(), sample.rules, codes);
  const double scale = sample.rules.scale;
  const auto plain = plain_hollows(sample.plain, codes, [&](const check::PlainHollow& hollow) {
    return hollow.max_depth * scale >= filter.max_depth && hollow.cells.size() >= filter.cells &&
           hollow.area >= filter.area && hollow.volume * scale >= filter.volume;
  });
  const std::vector<Hollow>& table = ours.table();
  if (table.size() != plain.size())
    return testing::AssertionFailure() << table.size() << " hollows";
  const std::vector<std::uint32_t> ids = ids_of(ours, {{}, grid.shape});
  std::vector<std::uint32_t> right_ids(ids.size());
  for (const check::PlainHollow& right : plain) {
    const std::uint32_t id = ids[right.cells[0]];
    for (const std::size_t cell : right.cells) right_ids[cell] = id;
    const Hollow& hollow = table.at(id - 1);
    const std::uint32_t downstream =
        right.downstream == 0 ? 0 : ids[plain[right.downstream - 1].cells[0]];
    if (grid.plain(hollow.level) != right.level || hollow.cells != right.cells.size() ||
        !is_near(hollow.max_depth, right.max_depth * scale) || !is_near(hollow.area, right.area) ||
        !is_near(hollow.volume, right.volume * scale) || grid.index_of(hollow.pour) != right.pour ||
        !is_near(hollow.catchment_area, right.catchment_area) || hollow.downstream != downstream) {
      return testing::AssertionFailure() << "hollow " << id << " differs";
    }
  }
  if (ids == right_ids && std::ranges::is_sorted(table, std::greater(), &Hollow::volume)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the labels or the order differ";
} catch (const check::Fault& fault) {
  return testing::AssertionFailure() << fault.what();
}

TEST(Hollows, EqualThePlainOnesWithAnyRulesTypesTilesAndFilters) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(40, random);
    const SampleRunoff sample(grid, random);
    const ForcedTileSide side(random.chance(0.2) ? 2 : random.between(3, 45));
    if (sample.is_bottomless()) {
      EXPECT_THAT([&] { hollows(grid.view(), sample.rules); },
                  ThrowsMessage<InputError>(HasSubstr("infinitely deep")));
      continue;
    }
    const auto least = [&](double most) { return random.chance(0.2) ? most * random.unit() : 0; };
    const HollowFilter filter{least(5), static_cast<std::uint64_t>(least(5)), least(900),
                              least(3000)};
    const Hollows ours = hollows(grid.view(), sample.rules, filter, {random.chance(0.1) ? 2U : 1U});
    ASSERT_TRUE(are_plain_hollows(ours, grid, sample, filter)) << "seed " << seed;
  }
}

TEST(Hollows, EqualThePlainOnesAcrossFullTiles) {
  check::Random random(1);
  for (const auto& ground : {check::fractal_terrain(300, 530, 1), check::flat_terrain(520, 260),
                             check::checkerboard_terrain(260, 300, 1)}) {
    const SampleGrid grid(ground, CellType::int32, random);
    const SampleRunoff sample(grid, random);
    const Hollows ours = hollows(grid.view(), sample.rules);
    EXPECT_TRUE(are_plain_hollows(ours, grid, sample, {}));
    const std::vector<std::uint32_t> all = ids_of(ours, {{}, grid.shape});
    const Window window{{250, 249}, {9, 10}};
    const std::vector<std::uint32_t> part = ids_of(ours, window);
    for (std::size_t i = 0; i < part.size(); ++i) {
      ASSERT_EQ(part[i], all[grid.index_of({250 + i / 10, 249 + i % 10})]);
    }
  }
}

TEST(Hollows, AreTheSameWithinAnyBoundOnMemory) {
  int streamed = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    check::Random random(seed);
    const SampleGrid grid(check::fractal_terrain(200, 150, seed), CellType::int64, random);
    const SampleRunoff sample(grid, random);
    const ForcedTileSide side(32);
    const HollowFilter filter{.cells = 3};
    const Hollows whole = hollows(grid.view(), sample.rules, filter);
    GridReader reader = grid.reader();
    std::uint64_t cells_read = 0;
    reader.read_cells = [&, read = reader.read_cells](const Window& window, void* cells) {
      cells_read += window.shape.cells();
      read(window, cells);
    };
    for (std::uint64_t memory = 1 << 18;; memory += memory / 8) {
      try {
        const Hollows ours = hollows(reader, memory, sample.rules, filter);
        ASSERT_EQ(ours.table(), whole.table()) << "seed " << seed;
        ASSERT_EQ(ids_of(ours, {{}, grid.shape}), ids_of(whole, {{}, grid.shape}));
        break;
      } catch (const LimitError&) {
        cells_read = 0;
      }
    }
    streamed += cells_read > grid.shape.cells() ? 1 : 0;
  }
  EXPECT_GT(streamed, 0);
}

}  // namespace
}  // namespace quintet::terrain
