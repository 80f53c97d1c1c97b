#pragma once

#include <cstddef>
#include <string>

#include "check/terrain/reference.hpp"
#include "common/command/claim.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

/// The grid that a saved result names, in the plain form that check/ works on.
class SavedGrid {
 public:
  /// `record` holds what `Grid::record` wrote.
  /// Throws: IoError if a file is gone or has changed. LimitError if it does not fit in memory.
  SavedGrid(const Claim& record, const Control& control);
  SavedGrid(Grid grid, const Control& control);

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// These, and not those of `grid()`, which for inline cells knows only their values.
  [[nodiscard]] terrain::CellType type() const { return type_; }
  [[nodiscard]] notation::Units units() const { return units_; }

  /// The stored values, negated under a negative scale so that greater is higher.
  [[nodiscard]] const check::Terrain<long double>& plain() const { return plain_; }

  /// A value of `plain()` as it is stored, and back.
  [[nodiscard]] long double stored(long double height) const {
    return units_.scale < 0 ? -height : height;
  }

  /// A level in real units, on the scale of `plain()`.
  [[nodiscard]] long double plain_level(long double level) const {
    return stored(notation::stored_level(level, type_, units_));
  }

  /// A value of `plain()` as results write it; null for NaN.
  [[nodiscard]] Claim written(long double height) const;

  /// The index of a `[row, column]`. Throws: check::Fault, which calls it `what`.
  [[nodiscard]] std::size_t cell(const Claim& value, std::string_view what) const;

 private:
  void read_cells(const Control& control);

  Grid grid_;
  terrain::CellType type_;
  notation::Units units_;
  check::Terrain<long double> plain_;
};

/// The sizes on the ground of the grid that `input` records. Throws: check::Fault.
study::GroundSizes saved_ground(const SavedGrid& saved, const Claim& input);

/// `input.neighbors`. Throws: check::Fault.
int claimed_neighbors(const Claim& input);

}  // namespace quintet::cli
