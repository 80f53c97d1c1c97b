#include "common/text/batch_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "common/text/brackets.hpp"
#include "common/text/encoding.hpp"
#include "common/text/table.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

using Cells = std::vector<std::string_view>;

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

/// Nothing if the row's quotes do not enclose whole cells.
std::optional<Cells> cells_of(const Text& row, char delimiter) {
  try {
    Cells cells;
    TableReader(row, delimiter).next(cells);
    return cells;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Below a header that only names the fields, a line is read as in any batch, so that the contest's
/// own form is welcome. This gives the cells of a row that would be misread that way: one with
/// bars, empty cells or spaces between thousands.
std::optional<Cells> cells_if_needed(const Text& row, const BatchHeader& header) {
  if (header.delimiter() == ' ' || is_bracketed(row.view())) return std::nullopt;
  std::optional<Cells> cells = cells_of(row, header.delimiter());
  if (!cells || cells->size() < header.width()) return std::nullopt;
  const auto is_digits_or_empty = [](std::string_view cell) {
    return cell.find_first_not_of("0123456789 ") == std::string_view::npos;
  };
  const auto values = std::span(*cells).first(header.width());
  const bool needed = header.delimiter() == '|' ||
                      std::ranges::any_of(values, &std::string_view::empty) ||
                      std::ranges::all_of(*cells, is_digits_or_empty);
  return needed ? std::move(cells) : std::nullopt;
}

}  // namespace

bool is_skipped_line(std::string_view line) {
  if (line.starts_with('{') || line.starts_with('[')) return false;  // Spares a long copy.
  const std::string plain = is_utf8(line) ? plain_form(std::string(line)) : std::string(line);
  const std::string_view content = trim(plain);
  const bool fence = content.starts_with("```") && content.rfind('`') == 2;
  return is_comment(content) || fence || content == "sep=;" || content == "sep=," ||
         content.find_first_not_of(",; \t") == std::string_view::npos;
}

void BatchRows::add(std::string line, std::size_t number) {
  if (open_row_.empty() && is_skipped_line(line)) return heed_comment(std::move(line), number);
  const std::size_t first = open_row_.empty() ? number : open_row_.front().number;
  try {
    if (!open_row_.empty()) {
      open_row_.push_back({std::move(line), number});
      if (has_odd_quotes(open_row_.back().bytes)) close_row();
    } else if (header_ && has_odd_quotes(line) && !cells_of(Text(line), header_->delimiter())) {
      open_row_.push_back({std::move(line), number});
    } else {
      add_row(Text(std::move(line), "", number), number);
    }
  } catch (const InputError&) {
    open_row_.clear();
    add_entry({first, std::current_exception()});
  }
}

void BatchRows::finish() {
  while (!open_row_.empty()) give_up_row();
}

void BatchRows::close_row() {
  const std::size_t number = open_row_.front().number;
  std::string bytes;
  for (std::size_t previous = number; const Line& line : open_row_) {
    bytes.append(line.number - std::exchange(previous, line.number), '\n').append(line.bytes);
  }
  const Text row(std::move(bytes), "", number);
  if (!cells_of(row, header_->delimiter())) return give_up_row();
  add_row(row, number);
  open_row_.clear();
}

/// The quote was a slip. Its line is bad, and those after it are rows of their own.
void BatchRows::give_up_row() {
  std::vector<Line> lines = std::exchange(open_row_, {});
  const std::size_t number = lines.front().number;
  add_entry({number, std::make_exception_ptr(
                         InputError(fmt::format("line {}: its quotes do not pair up", number)))});
  for (Line& line : std::span(lines).subspan(1)) add(std::move(line.bytes), line.number);
}

/// A line that begins with `#` may be a header such as "#,n,k", which is adopted. If it looks like
/// another header or a row, the user is told that it is skipped.
void BatchRows::heed_comment(std::string line, std::size_t number) {
  std::optional<Text> text;
  try {
    text.emplace(std::move(line));
  } catch (const InputError&) {
    return;  // A comment may be in any encoding.
  }
  const std::string_view comment = trim(text->view());
  if (!is_comment(comment)) return;
  auto header = BatchHeader::read(text->part(comment.substr(1)), fields_);
  if (header && comment[1] == header->delimiter() && !is_space(comment[1])) {
    return adopt(*std::move(header), number);
  }
  const bool hides_header = header && !header->lists_only_the_fields();
  const bool hides_row = header_ && may_be_a_row(comment, header_->delimiter(), header_->width());
  if ((hides_header || hides_row) && !std::exchange(warned_of_comment_, true) && warn_) {
    warn_(fmt::format("line {}: {}", number, commented_out(hides_header ? "header" : "row")));
  }
}

void BatchRows::adopt(BatchHeader header, std::size_t number) {
  if (!header_ && rows_ <= kMostTitleRows) titles_end_ = number;
  header_ = std::move(header);
}

void BatchRows::add_row(Text row, std::size_t number) {
  // A spreadsheet with a single column puts each whole line in quotes.
  const std::string_view line = row.view();
  const bool quoted = !line.empty() && quoted_cell_size(line) == line.size();
  if (quoted) row = with_single_quotes(row, line.substr(1, line.size() - 2), number);
  auto header = open_row_.empty() ? BatchHeader::read(row, fields_) : std::nullopt;
  // One field's name in another column may well be data: a row labelled "Grid".
  if (header && (!header_ || fields_.size() > 1 || header->picks_the_same(*header_))) {
    header_is_quoted_ = quoted;
    return adopt(*std::move(header), number);
  }
  if (!header_) return add_entry({number, BatchRow{row}});
  std::optional<Cells> cells;
  if (header_->lists_only_the_fields()) {
    cells = cells_if_needed(row, *header_);
    if (!cells) return add_entry({number, BatchRow{row}});
  }
  if (quoted && !header_is_quoted_) cells = Cells{trim(row.view())};
  if (!cells) TableReader(row, header_->delimiter()).next(cells.emplace());
  if (std::ranges::all_of(*cells, &std::string_view::empty)) return;
  std::vector<Text> values = header_->values_in(row, *cells);
  for (Text& value : values) value = with_single_quotes(row, value.view(), number);
  add_entry({number, BatchRow{values.front(), values}});
}

void BatchRows::add_entry(BatchEntry entry) {
  entries_.push_back(std::move(entry));
  ++rows_;
}

}  // namespace quintet::notation
