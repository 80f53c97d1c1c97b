#include "notation/batch_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "notation/brackets.hpp"
#include "notation/table.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

bool has_odd_quotes(std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; }

/// A spreadsheet doubles the quotes within a cell. One of each pair becomes a space, so that
/// messages still name the right column.
Text with_single_quotes(const Text& row, std::string_view cell, std::size_t line) {
  if (cell.find("\"\"") == std::string_view::npos) return row.part(cell);
  const std::size_t start = cell.data() - row.view().data();
  std::string copy(row.view());
  for (auto at = cell.find("\"\""); at != std::string_view::npos; at = cell.find("\"\"", at + 2)) {
    copy[start + at] = ' ';
  }
  const Text text(std::move(copy), "", line);
  return text.part(text.view().substr(std::min(start, text.view().size()), cell.size()));
}

/// The content of a row that is one quoted cell; any other row as it is.
Text unwrapped(const Text& row, std::size_t line) {
  const std::string_view view = row.view();
  if (view.size() < 2 || !view.starts_with('"') || !view.ends_with('"')) return row;
  const std::string_view cell = view.substr(1, view.size() - 2);
  for (auto at = cell.find('"'); at != std::string_view::npos; at = cell.find('"', at + 2)) {
    if (!cell.substr(at + 1).starts_with('"')) return row;
  }
  return with_single_quotes(row, cell, line);
}

/// Whether a cell opens a quote that the row does not close, as opposed to holding a stray one.
bool leaves_a_cell_open(const Text& row, char delimiter) {
  if (!has_odd_quotes(row.view())) return false;
  try {
    std::vector<std::string_view> cells;
    TableReader(row, delimiter).next(cells);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

std::optional<BatchRow> BatchRows::add(std::string line, std::size_t number) {
  const std::size_t line_ends = number - std::exchange(last_line_, number);
  if (!open_row_.empty()) {
    open_row_.append(line_ends, '\n').append(line);
    if (!has_odd_quotes(line)) return std::nullopt;
    return row_under_header(Text(std::exchange(open_row_, ""), "", row_line_));
  }
  row_line_ = number;
  const Text row = unwrapped(Text(std::move(line), "", number), number);
  if (take_comment(row)) return std::nullopt;
  if (auto header = BatchHeader::read(row, fields_)) {
    header_ = std::move(header);
    return std::nullopt;
  }
  if (!header_) return BatchRow{row};
  if (leaves_a_cell_open(row, header_->delimiter())) {
    open_row_ = row.view();
    return std::nullopt;
  }
  return row_under_header(row);
}

void BatchRows::finish() const {
  if (open_row_.empty()) return;
  Text(open_row_, "", row_line_).fail("a quote in this row is never closed");
}

/// Whether `line` is a comment. `#` may also head a column of row numbers, or begin a row's name.
bool BatchRows::take_comment(const Text& line) {
  const std::string_view content = trim(line.view());
  if (!is_comment(content)) return false;
  auto header = BatchHeader::read(line.part(content.substr(1)), fields_);
  if (header && content[1] == header->delimiter() && content[1] != ' ') {
    header_ = std::move(header);
    return true;
  }
  const bool hides_header = header && !header->lists_only_the_fields();
  const bool hides_row = header_ && may_be_a_row(content, header_->delimiter(), header_->width());
  if ((hides_header || hides_row) && !std::exchange(warned_of_comment_, true) && warn_) {
    warn_(fmt::format("line {}: {}", row_line_, commented_out(hides_header ? "header" : "row")));
  }
  return true;
}

std::optional<BatchRow> BatchRows::row_under_header(const Text& row) const {
  // Below a header that only names the fields, a line in the contest's own form is welcome too.
  const bool optional = header_->lists_only_the_fields();
  const std::string_view view = row.view();
  if (optional &&
      (header_->delimiter() == ' ' || view.find(header_->delimiter()) == std::string_view::npos ||
       view.find('=') != std::string_view::npos || is_bracketed(view))) {
    return BatchRow{row};
  }
  std::vector<std::string_view> cells;
  TableReader(row, header_->delimiter()).next(cells);
  if (std::ranges::all_of(cells, &std::string_view::empty)) return std::nullopt;
  std::vector<Text> values = header_->values_in(row, cells);
  for (Text& value : values) value = with_single_quotes(row, value.view(), row_line_);
  return BatchRow{values.front(), values};
}

}  // namespace quintet::notation
