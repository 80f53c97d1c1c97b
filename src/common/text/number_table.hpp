#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::notation {

struct TableCell {
  std::string_view plain;   ///< With a decimal point and no grouping. Valid during the call only.
  std::string_view source;  ///< As written: a piece of the text, for errors to point at.
};

struct TableShape {
  std::size_t rows = 0;
  std::size_t columns = 0;
};

enum class EmptyCells : bool {
  mean_nothing,  ///< As on a board: an empty row is only spacing.
  are_no_data,   ///< As on a grid: an empty row may be data.
};

/// Reads the rectangle of numbers in a table as people save it, and calls `on_cell` for each cell
/// by rows. Titles, a header, an index column and empty margins are left out. `warn` hears of each
/// label left out, and of each row or column that was kept but looks like labels.
/// The caller checks that cells are numbers.
/// Throws: InputError for ragged rows, no numbers, or a table that reads two ways.
/// Cost: linear time; memory for one row.
TableShape read_number_table(const Text& text, EmptyCells empty_cells,
                             const std::function<void(const TableCell&)>& on_cell,
                             const Warn& warn);

}  // namespace quintet::notation
