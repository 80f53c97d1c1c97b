#include "terrain/study/placement.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace quintet::study {
namespace {

using notation::PointKind;
using terrain::Cell;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Cell cell_at(const Placement& grid, PointKind kind, double x, double y) {
  return locate(grid, std::array{notation::GivenPoint{kind, x, y}}).front();
}

/// A map on which a degree is 10 units, times `narrowing` for each degree of latitude.
Placement across_the_antimeridian(double narrowing) {
  Placement grid{.shape = {2, 4}, .transform = raster::Affine{{1780, 10, 0, 20, 0, -10}}};
  grid.from_lonlat = [=](std::span<Point> points) {
    for (Point& p : points) p = {std::remainder(p.x, 360) * (10 - narrowing * p.y), p.y * 10};
  };
  grid.to_lonlat = [=](std::span<Point> points) {
    for (Point& p : points) p = {std::remainder(p.x / (10 - narrowing * p.y / 10), 360), p.y / 10};
  };
  return grid;
}

TEST(Placement, AProjectedGridMayCrossTheAntimeridian) {
  const Placement grid = across_the_antimeridian(0);
  EXPECT_EQ(cell_at(grid, PointKind::lonlat, 179.5, 0.5), (Cell{1, 1}));
  EXPECT_EQ(cell_at(grid, PointKind::lonlat, -179.5, 0.5), (Cell{1, 2}));
  EXPECT_EQ(cell_at(grid, PointKind::lonlat, 181.5, 1.5), (Cell{0, 3}));
  EXPECT_THAT([&] { cell_at(grid, PointKind::lonlat, -177, 1); },
              ThrowsMessage<PointError>(HasSubstr("longitudes 178 to 182")));
  EXPECT_THROW(cell_at(grid, PointKind::xy, -1795, 5), PointError);
}

TEST(Placement, ATurnThatHoldsAtAnotherLatitudeIsNotTaken) {
  // The point is at x = 1803.2, in column 2, but the turn at latitude 1 would put it in column 1.
  EXPECT_THROW(cell_at(across_the_antimeridian(0.02), PointKind::lonlat, -179.5, 0.5), PointError);
}

TEST(Placement, AGlobalGridMayOverhangThePoles) {
  Placement grid{.shape = {3, 4}, .transform = raster::Affine{{-45, 90, 0, 135.001, 0, -90}}};
  grid.geographic = true;
  grid.from_lonlat = grid.to_lonlat = [](std::span<Point> points) {
    for (Point& point : points) point.y = std::abs(point.y) > 90 ? NAN : point.y;
  };
  EXPECT_EQ(cell_at(grid, PointKind::lonlat, -90, 90), (Cell{0, 3}));
  const Point pole = positions_of(grid, std::array{Cell{0, 3}}).front();
  EXPECT_EQ(std::pair(pole.x, pole.y), std::pair(-90.0, 90.0));
}

TEST(Placement, CellsMayBeUneven) {
  Placement grid{.shape = {2, 3}};
  grid.set_centres(std::array{5.0, 3.0}, std::array{0.0, 2.0, 10.0}, false);
  EXPECT_EQ(cell_at(grid, PointKind::xy, 5.9, 6), (Cell{0, 1}));
  EXPECT_EQ(cell_at(grid, PointKind::xy, 6, 4), (Cell{1, 2}));
  EXPECT_THAT([&] { cell_at(grid, PointKind::xy, 14.1, 4); },
              ThrowsMessage<PointError>(HasSubstr("x -1 to 14 and y 2 to 6")));
  Placement mask{.shape = {2, 3}};
  mask.set_centres(std::array{5.0, 3.0}, std::array{0.0, 2.1, 10.0}, false);
  EXPECT_THROW(require_same_grid(mask, grid), InputError);
  EXPECT_THROW(mask.set_centres(std::array{5.0, 3.0}, std::array{0.0, 11.0, 10.0}, false),
               InputError);
}

}  // namespace
}  // namespace quintet::study
