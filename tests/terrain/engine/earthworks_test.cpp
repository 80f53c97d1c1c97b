#include "quintet/terrain/earthworks.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "sample_grid.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

constexpr Shape kSite{21, 24};

check::Terrain<double> built(const Earthworks& works, const std::vector<double>& ground) {
  check::Terrain<double> result{kSite.rows, kSite.columns, ground};
  works.apply({}, {ground.data(), kSite}, result.heights.data());
  return result;
}

/// Often on a cell's corner or its centre, where a rasteriser is most likely to leave a gap.
GridPoint any_point_near(GridPoint middle, double reach, check::Random& random) {
  const auto near = [&](double place) {
    const double moved = place + reach * (2 * random.unit() - 1);
    return random.chance(0.6) ? std::round(2 * moved) / 2 : moved;
  };
  return {near(middle.x), near(middle.y)};
}

TEST(Earthworks, AWallAtAnyAngleHoldsWithEightNeighbors) {
  const std::vector<double> ground(kSite.cells(), 0);
  for (int step = 0; step < 2880; ++step) {
    check::Random random(step);
    const GridPoint middle = any_point_near({12, 10}, 2, random);
    const double angle = step * std::numbers::pi / 720;
    GridPoint way{std::cos(angle), std::sin(angle)};
    if (step % 4 == 0) way = {std::round(3 * way.x), std::round(3 * way.y)};
    Earthworks works(kSite, {});
    works.add_wall(std::array{GridPoint{middle.x - 40 * way.x, middle.y - 40 * way.y},
                              GridPoint{middle.x + 40 * way.x, middle.y + 40 * way.y}},
                   9);
    const check::Terrain<double> walled = built(works, ground);
    const auto side_of = [&](std::size_t cell) {
      const std::size_t row = cell / kSite.columns;
      return ((cell % kSite.columns + 0.5 - middle.x) * way.y - (row + 0.5 - middle.y) * way.x) /
             std::hypot(way.x, way.y);
    };
    std::vector<std::size_t> sources;
    for (std::size_t cell = 0; cell < kSite.cells(); ++cell) {
      if (side_of(cell) < 0) sources.push_back(cell);
      ASSERT_TRUE(walled.heights[cell] == 0 || std::abs(side_of(cell)) < 0.7072) << step;
    }
    const std::vector<double> levels = flood_levels(walled, sources, 8);
    for (std::size_t cell = 0; cell < kSite.cells(); ++cell) {
      ASSERT_TRUE(side_of(cell) <= 0 || levels[cell] == 9) << step;
    }
  }
}

TEST(Earthworks, ACutAtAnyAnglePassesWithFourNeighborsAndNeverRises) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    check::Random random(seed);
    std::vector<GridPoint> line(random.between(2, 3));
    for (GridPoint& point : line) point = any_point_near({12, 10}, 9, random);
    const auto index_at = [](GridPoint point) {
      return static_cast<std::size_t>(point.y) * kSite.columns + static_cast<std::size_t>(point.x);
    };
    std::vector<double> ground(kSite.cells(), 50);
    ground[index_at(line.front())] = 7;
    ground[index_at(line.back())] = 3;
    const GridView view(ground.data(), kSite);
    Earthworks works(kSite, {});
    works.add_wall({{}, kSite}, {}, 2);
    ASSERT_TRUE(works.add_cut(line, [&](Cell cell) { return view.at(cell); }));
    const check::Terrain<double> dug = built(works, ground);
    const std::vector<double> levels = flood_levels(dug, {index_at(line.back())}, 4);
    ASSERT_LE(levels[index_at(line.front())], ground[index_at(line.front())]) << seed;
    for (std::size_t cell = 0; cell < kSite.cells() && line.size() == 2; ++cell) {
      // Water runs downhill all the way, so no cell of the cut lies in a hollow.
      ASSERT_EQ(levels[cell], dug.heights[cell]) << seed;
    }
  }
}

TEST(Earthworks, WidensIntegersOnlyForHeightsThatTheyCannotHold) {
  const std::array<std::int16_t, 6> cells{1, 9, -1, 9, 0, 3};
  const GridView grid(cells.data(), {1, 6}, {CellType::int16, std::int16_t{-1}});
  const std::array<std::uint8_t, 6> mask{0, 1, 1, 0, 1, 1};
  Earthworks works(grid.shape(), grid.encoding());
  works.add_wall({{}, grid.shape()}, {mask.data()}, 4);
  std::array<std::int16_t, 6> walled{};
  works.apply({}, grid, walled.data());
  EXPECT_THAT(walled, testing::ElementsAre(1, 9, -1, 9, 4, 4));

  works.add_cut(std::array{GridPoint{0.5, 0.5}, GridPoint{4.5, 0.5}},
                [&](Cell cell) { return grid.at(cell); });
  ASSERT_EQ(works.encoding().type, CellType::float32);
  std::array<float, 5> dug{};
  works.apply({0, 1}, grid.part({{0, 1}, {1, 5}}), dug.data());
  EXPECT_THAT(dug, testing::ElementsAre(1.75F, testing::IsNan(), 3.25F, 4, 4));
}

TEST(Earthworks, RaisesTheGroundUnderANegativeScale) {
  const std::array<double, 2> cells{5, 1};
  const GridView grid(cells.data(), {1, 2}, {.reversed = true});
  Earthworks works(grid.shape(), grid.encoding());
  works.add_wall(std::array{GridPoint{-1e12, 0.5}, GridPoint{1e12, 0.5}}, 3);
  std::array<double, 2> walled{};
  works.apply({}, grid, walled.data());
  EXPECT_THAT(walled, testing::ElementsAre(3, 1));
  EXPECT_THROW(works.add_wall(std::array{GridPoint{NAN, 0}}, 1), InputError);
  EXPECT_THROW(works.add_wall(std::array{GridPoint{}}, INFINITY), InputError);
}

}  // namespace
}  // namespace quintet::terrain
