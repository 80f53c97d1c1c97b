#pragma once

#include <array>
#include <cmath>

namespace quintet::raster {

/// A place on a map, or on a grid with x along the columns and y down the rows.
struct Point {
  double x = 0;
  double y = 0;
};

/// Whether two places on a grid are within 1% of a cell of each other.
inline bool is_same_place(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.01; }

/// What the numbers of a coordinate system measure.
struct MapUnits {
  double unit = 1;        ///< One of them in metres, or in radians for longitude and latitude.
  double semi_major = 0;  ///< The ellipsoid's, in metres, or 0 if there is none.
  double flattening = 0;
};

/// Maps a grid to its own coordinates, rotated and south-up ones too. On the grid, cell [r, c]
/// covers x from c to c + 1 and y from r to r + 1.
struct Affine {
  std::array<double, 6> terms{0, 1, 0, 0, 0, 1};  ///< In the order of GDAL's geotransform.

  [[nodiscard]] double determinant() const { return terms[1] * terms[5] - terms[2] * terms[4]; }

  [[nodiscard]] bool is_invertible() const {
    return std::isnormal(determinant()) && std::isfinite(terms[0]) && std::isfinite(terms[3]);
  }

  [[nodiscard]] Point to_map(Point on_grid) const {
    return {terms[0] + on_grid.x * terms[1] + on_grid.y * terms[2],
            terms[3] + on_grid.x * terms[4] + on_grid.y * terms[5]};
  }

  [[nodiscard]] Point to_grid(Point on_map) const {
    const double x = on_map.x - terms[0];
    const double y = on_map.y - terms[3];
    return {(x * terms[5] - y * terms[2]) / determinant(),
            (y * terms[1] - x * terms[4]) / determinant()};
  }

  [[nodiscard]] bool is_south_up() const { return terms[5] > 0; }

  /// This, for the grid with its rows turned over if those of `other` run the other way. Formats
  /// that know only north-up do that to a south-up grid.
  [[nodiscard]] Affine facing_like(const Affine& other, Point size) const {
    if (is_south_up() == other.is_south_up()) return *this;
    const Point corner = to_map({0, size.y});
    return {{corner.x, terms[1], -terms[2], corner.y, terms[4], -terms[5]}};
  }

  /// Whether both put every cell of a grid of this size in the same place.
  [[nodiscard]] bool matches(const Affine& other, Point size) const {
    for (const Point corner : {Point{0, 0}, Point{size.x, 0}, Point{0, size.y}}) {
      if (!is_same_place(corner, other.to_grid(to_map(corner)))) return false;
    }
    return true;
  }
};

}  // namespace quintet::raster
