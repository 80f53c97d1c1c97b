#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/text/text.hpp"

namespace quintet::notation {

/// How many lines may stand above a table's header.
inline constexpr std::size_t kMostTitleRows = 100;

/// Cuts a table in text or CSV into rows of cells. Tabs, semicolons, bars, commas or spaces
/// separate the cells, whichever the table uses. Blank lines, `#` comments and Markdown's rule
/// under a header are skipped.
class TableReader {
 public:
  explicit TableReader(const Text& text);
  TableReader(const Text& text, char delimiter)
      : text_(text), rest_(text.view()), delimiter_(delimiter) {}

  /// ' ' where any white space separates cells.
  [[nodiscard]] char delimiter() const { return delimiter_; }
  /// The text that is still to be read.
  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// Sets `cells` to the next row: pieces of the text, trimmed and without their quotes. A row has
  /// one cell at least. False at the end.
  /// Throws: InputError if a quote is never closed.
  bool next(std::vector<std::string_view>& cells);

 private:
  std::string_view take_cell();
  void skip_padding();
  [[nodiscard]] bool at_rule() const;
  [[nodiscard]] bool ends_row_early(std::string_view text) const;
  [[nodiscard]] bool at_row_end() const;

  Text text_;
  std::string_view rest_;
  char delimiter_;
};

/// The size of the cell in double quotes that `text` begins with, in which "" is one quote. It is 0
/// if there is no such cell, or if it is never closed.
std::size_t quoted_cell_size(std::string_view text);

/// `text` as a cell of a CSV file. If a spreadsheet would take it for a formula, it gets a `'` in
/// front.
std::string csv_cell(std::string_view text);

/// Whether a `#` line has the `width` cells of a row, as when the row's name is "#1".
bool may_be_a_row(std::string_view comment, char delimiter, std::size_t width);

/// The warning for a `#` line that may be meant as `what`: "row" or "header".
std::string commented_out(std::string_view what);

}  // namespace quintet::notation
