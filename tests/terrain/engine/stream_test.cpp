#include <algorithm>
#include <cstring>
#include <functional>

#include "check/terrain/landscapes.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/route_search.hpp"
#include "terrain/engine/subgrid.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {
namespace {

/// Runs `work` with ever more memory, until that is enough.
void with_little_memory(const std::function<void(std::uint64_t)>& work) {
  for (std::uint64_t memory = 1000;; memory += memory / 16) {
    try {
      return work(memory);
    } catch (const LimitError&) {
      ASSERT_LT(memory, 1U << 30);
    }
  }
}

/// Tall and thin, since on small grids only bands save memory.
SampleGrid tall_grid(check::Random& random) {
  const std::size_t rows = random.between(150, 400);
  const std::size_t columns = random.between(1, 20);
  auto terrain = random.chance(0.5) ? check::fractal_terrain(rows, columns, random.next())
                                    : check::tied_terrain(rows, columns, 5, random.next());
  if (random.chance(0.5)) check::punch_holes(terrain, 0.4 * random.unit(), random.next());
  return {terrain, static_cast<CellType>(random.below(10)), random};
}

TEST(Stream, FloodsAndFillsAsInMemory) {
  int windowed = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = tall_grid(random);
    const SampleTask sample(grid, random);
    const Raised expected = solve_in_memory(grid, sample.task);
    const ForcedTileSide side(random.between(8, 16));
    GridReader reader = grid.reader();
    auto water = sample.task.water;
    auto* sources = std::get_if<Sources>(&water);
    if (sources != nullptr && !sample.mask.empty() && seed % 2 == 0) {
      sources->mask = {};
      reader.read_sources = [&](const Window& window, std::uint8_t* to) {
        for (std::size_t row = 0; row < window.shape.rows; ++row, to += window.shape.columns) {
          const Cell first{window.origin.row + row, window.origin.column};
          std::memcpy(to, &sample.mask[grid.index_of(first)], window.shape.columns);
        }
      };
    }
    Raised raised(grid);
    std::uint64_t written = 0;
    const GridWriter write = [&](const Window& window, const GridView&, const GridView& levels) {
      raised.paste(window, grid.shape, levels);
      windowed += written == 0 && window.shape != grid.shape ? 1 : 0;
      written += window.shape.cells();
    };
    Progress last;
    const Control control{1, {}, [&](const Progress& progress) { last = progress; }};
    const Neighbors neighbors = sample.task.neighbors;
    with_little_memory([&](std::uint64_t memory) {
      raised.coverage = sources != nullptr
                            ? flood(reader, memory, write, *sources, neighbors, control)
                            : fill(reader, memory, write, std::get<Outlets>(water),
                                   sample.task.sinks, neighbors, control);
    });
    ASSERT_TRUE(raised == expected) << "seed " << seed;
    ASSERT_EQ(written, grid.shape.cells());
    ASSERT_EQ(last.done, last.total);
  }
  EXPECT_GT(windowed, 100);
}

TEST(Stream, SwimsAsInMemory) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = tall_grid(random);
    std::vector<Pair> pairs(3);
    for (Pair& pair : pairs) {
      pair = {grid.any_cell_with_data(random).value_or(Cell{}),
              grid.any_cell_with_data(random).value_or(Cell{})};
    }
    if (!grid.view().at(pairs[0].from)) continue;
    const Neighbors neighbors = any_neighbors(random);
    const auto expected = swim_pairs(grid.view(), pairs, neighbors);
    const ForcedTileSide side(random.between(8, 16));
    const Pair ends = pairs[0];
    with_little_memory([&](std::uint64_t memory) {
      EXPECT_EQ(swim_pairs(grid.reader(), memory, pairs, neighbors), expected) << "seed " << seed;
    });
    with_little_memory([&](std::uint64_t memory) {
      EXPECT_EQ(swim(grid.reader(), memory, ends.from, ends.to, neighbors), expected[0]);
    });
    with_little_memory([&](std::uint64_t memory) {
      const auto cramped = swim_route(grid.reader(), memory, ends.from, ends.to, neighbors);
      ASSERT_EQ(cramped ? grid.plain(grid.view().at(cramped->pass)) : std::nullopt,
                grid.plain(expected[0]));
      const auto roomy = swim_route(grid.reader(), memory + 20'000, ends.from, ends.to, neighbors);
      EXPECT_TRUE(is_best_crossing(grid, ends, neighbors, roomy)) << "seed " << seed;
    });
  }
}

TEST(Stream, FindsThePassWhereTheRouteDoesNotFit) {
  // A ridge across a long flat, with a notch. The map for the route would take 4 MB.
  constexpr Shape kShape{1 << 17, 64};
  constexpr Cell kNotch{100'000, 5};
  GridReader reader{kShape, {CellType::uint8}};
  reader.read_cells = [&](const Window& window, void* cells) {
    auto* cell = static_cast<std::uint8_t*>(cells);
    for (auto row = window.origin.row; row < end_row(window); ++row) {
      std::memset(cell, row == kNotch.row ? 9 : 1, window.shape.columns);
      if (row == kNotch.row && contains(window, kNotch))
        cell[kNotch.column - window.origin.column] = 4;
      cell += window.shape.columns;
    }
  };
  const ForcedTileSide side(64);
  const auto crossing = swim_route(reader, 4'000'000, {0, 0}, {kShape.rows - 1, 63});
  ASSERT_TRUE(crossing);
  EXPECT_EQ(crossing->level, Height(std::uint8_t{4}));
  EXPECT_EQ(crossing->pass, kNotch);
  EXPECT_TRUE(crossing->route.empty());
}

TEST(Stream, KeepsThePassOfARouteThatIsTooLongToHold) {
  std::vector<int> heights(1000);
  heights[600] = heights[700] = 1;
  RouteSearch search({1, 1000}, 1);
  search.add({}, {heights.data(), {1, 1000}});
  const auto crossing = search.find_route({0, 0}, {0, 999}, Neighbors::four, 1000, {});
  ASSERT_TRUE(crossing);
  EXPECT_EQ(crossing->pass, (Cell{0, 600}));
  EXPECT_TRUE(crossing->route.empty());
}

TEST(Stream, PlansBandsOnBlockBoundariesAndElseSquares) {
  const WindowPlan bands = plan_windows({32'000, 32'000}, {11}, 800'000'000, {});
  EXPECT_LE(bands.bytes, 800e6);
  EXPECT_EQ(bands.window.columns, 32'000U);
  EXPECT_EQ(bands.window.rows % 256, 0U);
  const WindowPlan squares = plan_windows({2000, 1'000'000}, {11}, 500'000'000, {});
  EXPECT_LE(squares.bytes, 500e6);
  EXPECT_EQ(squares.window.columns % 256, 0U);
}

TEST(Stream, RefusesAHugeGridBeforeReadingIt) {
  const GridReader reader{{1'000'000'000, 1'000'000'000}, {CellType::float32}};
  EXPECT_THROW(fill(reader, 1 << 30, {}), LimitError);
  EXPECT_THROW(swim(reader, 1 << 30, {}, {}), LimitError);
  EXPECT_THROW(swim_route(reader, 1 << 30, {}, {}), LimitError);
}

}  // namespace
}  // namespace quintet::terrain
