#include "quintet/terrain/places.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "check/terrain/landscapes.hpp"
#include "check/terrain/stages.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/seas.hpp"
#include "terrain/engine/stream_places.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

TEST(Seas, HaveThePlainShoresAndCountInAnyParts) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    check::Random random(seed);
    auto terrain = check::flat_terrain(random.between(3, 14), random.between(3, 14));
    check::punch_holes(terrain, 0.7 * random.unit(), seed);
    const Shape shape{terrain.rows, terrain.columns};
    const GridView grid(terrain.heights.data(), shape);
    const Neighbors neighbors = any_neighbors(random);
    // With land and sea swapped, a flood reaches exactly one stretch.
    auto swapped = terrain;
    for (float& height : swapped.heights) height = std::isnan(height) ? 0 : NAN;
    std::vector<bool> seen(shape.cells());
    std::size_t count = 0;
    for (std::size_t sea = 0; sea < shape.cells(); ++sea) {
      if (seen[sea] || !std::isnan(terrain.heights[sea])) continue;
      ++count;
      const auto levels = flood_levels(swapped, {sea}, static_cast<int>(neighbors));
      for (std::size_t i = 0; i < levels.size(); ++i) seen[i] = seen[i] || levels[i] == 0;
      std::vector<std::uint8_t> expected(shape.cells());
      for (const auto cell : shore_of_sea(terrain, sea, static_cast<int>(neighbors)))
        expected[cell] = 1;
      std::vector<std::uint8_t> shore(shape.cells());
      mark_shore(grid, {sea / shape.columns, sea % shape.columns}, shore, neighbors);
      ASSERT_EQ(shore, expected) << "seed " << seed;
    }
    std::vector<Window> parts = cut({{}, shape}, {1 + random.below(5UL), 1 + random.below(5UL)});
    random.shuffle(parts);
    Seas seas(neighbors, 1 << 20);
    for (const Window& part : parts) seas.add(part.origin, grid.part(part));
    seas.join();
    ASSERT_EQ(seas.list().size(), count) << "seed " << seed;
  }
}

TEST(Spill, MatchesThePlainLakeWhereCellsTie) {
  int past_the_pass = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    check::Random random(seed);
    const SampleGrid grid(
        check::tied_terrain(random.between(1, 12), random.between(1, 12), 3, seed),
        static_cast<CellType>(random.below(10)), random);
    const Neighbors neighbors = any_neighbors(random);
    const auto from = grid.any_cell_with_data(random);
    const auto to = grid.any_cell_with_data(random);
    const auto crossing =
        from && to ? swim_route(grid.view(), *from, *to, neighbors) : std::nullopt;
    if (!crossing) continue;
    std::vector<std::size_t> route;
    for (const Cell cell : crossing->route) route.push_back(grid.index_of(cell));
    const Cell spill = spill_of(grid.view(), *crossing, neighbors);
    ASSERT_EQ(grid.index_of(spill),
              check::spill_on(grid.reference, route, *grid.plain(crossing->level),
                              static_cast<int>(neighbors)))
        << "seed " << seed;
    ASSERT_EQ(spill_of(grid.reader(), 1 << 30, *crossing, neighbors, {}), spill);
    past_the_pass += spill != crossing->pass ? 1 : 0;
  }
  EXPECT_GT(past_the_pass, 20);
}

/// Sources of any kinds, with the cells that the reference takes for them.
struct SampleEnd {
  SampleEnd(const SampleGrid& grid, int neighbors, check::Random& random)
      : mask(grid.shape.cells()),
        sources{{}, random.chance(0.15), random.chance(0.15), {mask.data()}} {
    if (sources.edge) cells = check::edge_cells(grid.shape.rows, grid.shape.columns);
    const auto drains = sources.nodata ? check::Drains::nodata : check::Drains::edge;
    for (const auto cell : shore_cells(grid.reference, drains, neighbors)) cells.push_back(cell);
    for (int left = random.below(4); left > 0; --left) {
      mask[cells.emplace_back(random.below(mask.size()))] = 3;
    }
    if (const auto cell = grid.any_cell_with_data(random); cell && random.chance(0.5)) {
      cells.push_back(grid.index_of(sources.cells.emplace_back(*cell)));
    }
  }

  std::vector<std::uint8_t> mask;
  Sources sources;
  std::vector<std::size_t> cells;
};

TEST(SwimBetween, GivesTheLowestLevelAndTheShortestRouteOfAnyTwoCells) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(9, random);
    const Neighbors neighbors = any_neighbors(random);
    const int count = static_cast<int>(neighbors);
    const SampleEnd from(grid, count, random);
    const SampleEnd to(grid, count, random);
    const auto crossing = swim_between(grid.view(), from.sources, to.sources, neighbors);
    const auto levels = flood_levels(grid.reference, from.cells, count);
    long double level = NAN;
    for (const std::size_t goal : to.cells) level = std::fmin(level, levels[goal]);
    ASSERT_EQ(crossing.has_value(), !std::isnan(level)) << "seed " << seed;
    if (!crossing) continue;
    ASSERT_EQ(grid.plain(crossing->level), level) << "seed " << seed;
    const Pair ends{crossing->route.front(), crossing->route.back()};
    ASSERT_TRUE(is_best_crossing(grid, ends, neighbors, crossing)) << "seed " << seed;
    ASSERT_THAT(from.cells, testing::Contains(grid.index_of(ends.from)));
    ASSERT_THAT(to.cells, testing::Contains(grid.index_of(ends.to)));
    for (const std::size_t start : from.cells) {
      if (!(grid.reference.heights[start] <= level)) continue;
      for (const std::size_t goal : to.cells) {
        ASSERT_GE(route_length(grid.reference, start, goal, level, count).value_or(SIZE_MAX),
                  crossing->route.size());
      }
    }
  }
}

TEST(SwimBetween, GivesTheLevelAndAPassWhereTheRouteDoesNotFit) {
  constexpr Shape kShape{3000, 400};
  std::vector<std::uint8_t> cells(kShape.cells(), 1);
  std::fill_n(&cells[400], 400, 9);
  cells[400 + 123] = 5;
  const GridReader reader{kShape, {CellType::uint8}, [&](const Window& window, void* to) {
                            for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
                              std::copy_n(
                                  &cells[(window.origin.row + row) * 400 + window.origin.column],
                                  window.shape.columns,
                                  static_cast<std::uint8_t*>(to) + row * window.shape.columns);
                            }
                          }};
  const ForcedTileSide side(64);
  const MarkCells corner = marks_of(reader, 0, {{{0, 0}}}, Neighbors::four, {});
  const MarkCells beyond = [](const Window& window, std::uint8_t* bytes) {
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      std::fill_n(bytes + row * window.shape.columns, window.shape.columns,
                  window.origin.row + row > 1);
    }
  };
  const auto crossing = swim_between(reader, 6 << 20, corner, beyond, Neighbors::four, {1});
  ASSERT_TRUE(crossing);
  EXPECT_EQ(crossing->level, Height(std::uint8_t{5}));
  EXPECT_EQ(crossing->pass, (Cell{1, 123}));
  EXPECT_TRUE(crossing->route.empty());
}

}  // namespace
}  // namespace quintet::terrain
