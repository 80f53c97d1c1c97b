#pragma once

#include <optional>
#include <string>
#include <vector>

#include "terrain/picture/drawing.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::picture {

struct Tick {
  double at = 0;
  std::string text;
};

/// The multiples of 1, 2 or 5 times a power of ten within `range`, at least `least_step` apart.
std::vector<double> round_numbers(notation::Range range, double least_step);

/// Lays a grid on a sheet with north up and its shapes true, however its rows are stored. Degrees
/// of longitude have the length that they have at the grid's middle.
class MapFrame {
 public:
  explicit MapFrame(const notation::Overview& overview);

  [[nodiscard]] Pixel size() const { return size_; }
  /// From columns and rows to the sheet: those of the cells, and those of the sample.
  [[nodiscard]] const raster::Affine& cells() const { return cells_; }
  [[nodiscard]] const raster::Affine& blocks() const { return blocks_; }
  [[nodiscard]] Pixel centre_of(terrain::Cell cell) const;
  [[nodiscard]] double block_side() const;

  /// Whether each cell is large enough to hold its numbers.
  [[nodiscard]] bool is_numbered() const { return is_numbered_; }
  /// A grid too thin to see is widened, and then has no scale.
  [[nodiscard]] bool is_stretched() const { return is_stretched_; }

  /// The length of a pixel on the ground, if one is known, and where that holds.
  [[nodiscard]] std::optional<double> scale() const;
  [[nodiscard]] std::string scale_note() const;

  /// The angle from the sheet's top to true north, clockwise, if the grid has a coordinate system.
  [[nodiscard]] std::optional<double> north() const;

  /// Coordinates along the bottom edge, or down the left one. They count cells if there are none.
  [[nodiscard]] std::vector<Tick> ticks(bool across) const;

  /// From columns and rows to the grid's own coordinates, if it has evenly spaced ones.
  [[nodiscard]] const std::optional<raster::Affine>& coordinates() const { return coordinates_; }

 private:
  [[nodiscard]] double middle_latitude() const;
  [[nodiscard]] std::string coordinate_text(double value, bool across) const;

  const notation::Site& site_;
  std::optional<raster::Affine> coordinates_;
  Pixel ground_per_unit_{1, 1};  ///< The length of a unit of x, and of one of y.
  Pixel size_;
  raster::Affine map_;  ///< From the grid's own coordinates to the sheet.
  raster::Affine cells_;
  raster::Affine blocks_;
  bool is_numbered_ = false;
  bool is_stretched_ = false;
};

}  // namespace quintet::picture
