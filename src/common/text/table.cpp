#include "common/text/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quintet::notation {
namespace {

bool separates_cells(std::string_view line, char delimiter) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (quoted) continue;
    if (is_comment(line.substr(i))) return false;
    if (line[i] != delimiter) continue;
    // In "1,\t2" the tab is only padding.
    if (delimiter != '\t' || i == 0 || (line[i - 1] != ',' && line[i - 1] != ';')) return true;
  }
  return false;
}

/// A title may lack the delimiter, or hold another. So a candidate counts only if it is in the last
/// line, in most lines, or in a line that has no letters.
char find_delimiter(std::string_view text) {
  constexpr std::size_t kSampleLines = 64;
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < kSampleLines) {
    const std::string_view line = take_line(text);
    if (!trim(line).empty() && !is_comment(trim(line))) lines.push_back(line);
  }
  if (lines.empty()) return ' ';
  for (const bool padded : {false, true}) {  // Tabs around a line count only as a last resort.
    for (const char candidate : {'\t', ';', '|', ','}) {
      const auto has_it = [&](auto line) {
        return separates_cells(padded ? line : trim(line), candidate);
      };
      const auto has_spaces = [](auto line) { return separates_cells(trim(line), ' '); };
      if (padded && std::ranges::any_of(lines, has_spaces)) return ' ';
      const std::size_t count = std::ranges::count_if(lines, has_it);
      const auto has_it_among_numbers = [&](auto line) {
        return has_it(line) && std::ranges::none_of(line, is_letter);
      };
      if (has_it(lines.back()) || 2 * count > lines.size() ||
          std::ranges::any_of(lines, has_it_among_numbers)) {
        return candidate;
      }
    }
  }
  return ' ';
}

}  // namespace

TableReader::TableReader(const Text& text) : text_(text), rest_(text.view()) {
  std::string_view after_first = rest_;
  const std::string_view first = take_line(after_first);
  if (first.starts_with("sep=") && first.size() == 5) {
    delimiter_ = first.back();
    rest_ = after_first;
  } else {
    delimiter_ = find_delimiter(rest_);
  }
}

bool TableReader::next(std::vector<std::string_view>& cells) {
  cells.clear();
  for (skip_padding(); rest_.empty() || rest_[0] == '\n' || is_comment(rest_) || at_rule();
       skip_padding()) {
    if (rest_.empty()) return false;
    take_line(rest_);
  }
  for (;;) {
    cells.push_back(take_cell());
    skip_padding();
    if (at_row_end()) break;
    if (delimiter_ == ' ') continue;
    if (rest_[0] != delimiter_) text_.fail(rest_, "text follows the closing quote of a cell");
    rest_.remove_prefix(1);
    skip_padding();
  }
  take_line(rest_);
  return true;
}

std::string_view TableReader::take_cell() {
  std::size_t end = quoted_cell_size(rest_);
  if (rest_.starts_with('"')) {
    if (end == 0) text_.fail(rest_, "this quote is never closed");
    const std::string_view cell = trim(rest_.substr(1, end - 2));
    rest_.remove_prefix(end);
    return cell;
  }
  for (; end < rest_.size(); ++end) {
    const char c = rest_[end];
    if (c == delimiter_ || c == '\n' || (delimiter_ == ' ' && is_space(c))) break;
    if (c == '#' && ends_row_early(rest_.substr(end))) break;
  }
  const std::string_view cell = unquote(rest_.substr(0, end));
  rest_.remove_prefix(end);
  return cell;
}

void TableReader::skip_padding() {
  while (!rest_.empty() && is_space(rest_[0]) && rest_[0] != '\n' &&
         (delimiter_ == ' ' || rest_[0] != delimiter_)) {
    rest_.remove_prefix(1);
  }
}

bool TableReader::at_rule() const {
  if (delimiter_ != '|') return false;
  std::string_view rest = rest_;
  const std::string_view line = take_line(rest);
  return (std::ranges::count(line, '-') > 1 || line.find(':') != std::string_view::npos) &&
         line.find_first_not_of("|-: ") == std::string_view::npos;
}

/// A `#` with a delimiter after it on the line is part of a cell, as in "well #3,10,20".
bool TableReader::ends_row_early(std::string_view text) const {
  if (!is_comment(text)) return false;
  const std::string_view comment = take_line(text);
  return delimiter_ == ' ' || comment.starts_with("# ") ||
         comment.find(delimiter_) == std::string_view::npos;
}

bool TableReader::at_row_end() const {
  return rest_.empty() || rest_[0] == '\n' || ends_row_early(rest_);
}

std::size_t quoted_cell_size(std::string_view text) {
  std::size_t end = 0;
  while (text.substr(end).starts_with('"')) {
    end = text.find('"', end + 1) + 1;
    if (end == 0) break;
  }
  return end;
}

std::string csv_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula = first != std::string::npos &&
                          std::string_view("=+-@\t\r\n").find(text[first]) != std::string::npos;
  // Some spreadsheets part a line at semicolons or tabs, so those are quoted too.
  if (!is_formula && text.find_first_of(",;\t\"\r\n") == std::string::npos)
    return std::string(text);
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

bool may_be_a_row(std::string_view comment, char delimiter, std::size_t width) {
  return delimiter != ' ' && !comment.starts_with("# ") &&
         std::cmp_greater_equal(std::ranges::count(comment, delimiter) + 1, width);
}

std::string commented_out(std::string_view what) {
  return fmt::format(
      "lines that begin with '#' are skipped; if this one is a {}, remove the '#' or quote its "
      "cell",
      what);
}

}  // namespace quintet::notation
