#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "quintet/terrain/grid.hpp"

namespace quintet::notation {

/// A height in real units is the stored cell times `scale`, plus `offset`.
struct Units {
  double scale = 1;
  double offset = 0;
};

/// A level in real units and plain decimal, in the fewest digits that read back as the same cell.
/// Scale and offset count as the decimals that they were written as: 1234 × 0.1 is 123.4.
std::string level_text(const terrain::Height& level, Units units = {});

/// The grid in brackets, with null for no data.
std::string grid_text(const terrain::GridView& grid, Units units = {});

/// A finite decimal, with whole numbers of 64 bits exact. Nothing if `text` is none.
std::optional<long double> parse_level(std::string_view text);

/// What `parse_level` reads back as `level`.
std::string number_text(long double level);

/// `level`, in real units, on the scale of the stored cells. A level as `level_text` prints it
/// gives exactly that cell: at 0.4, a float32 of 0.4 is wet, though it is a little more.
long double stored_level(long double level, terrain::CellType type, Units units = {});

}  // namespace quintet::notation
