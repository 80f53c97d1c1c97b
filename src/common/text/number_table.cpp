#include "common/text/number_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/text/decimal_style.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/table.hpp"

namespace quintet::notation {
namespace {

using Row = std::vector<std::string_view>;

constexpr std::size_t kMostHeadings = 100;

bool is_filled(std::string_view cell) { return !cell.empty(); }
bool is_blank_row(const Row& row) { return std::ranges::none_of(row, is_filled); }

/// A name, as opposed to a number or a number with a typing slip, such as "1O".
bool is_label(std::string_view cell) {
  const auto is_wordy = [](char c) { return is_letter(c) || (c & 0x80) != 0; };
  if (cell.empty() || (!is_wordy(cell[0]) && std::ranges::count_if(cell, is_wordy) < 2))
    return false;
  return !is_null(cell) && !parse_real(cell) && cell[0] != '#' &&
         !(is_digit(cell[0]) && cell.size() < 8);
}

bool is_heading(const Row& row) {
  const auto labels = std::ranges::count_if(row, is_label);
  return labels > std::ranges::count_if(row, is_number_in_any_style);
}

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return equal_ignoring_case(word, cell); });
}

/// Tells whether the cells that it is shown are evenly spaced, as labels of rows and columns are.
class Progression {
 public:
  void observe(std::string_view cell) {
    if (!even_) return;
    const double value = parse_real(cell).value_or(NAN);
    if (length_ == 0) first_ = value;
    if (length_ == 1) step_ = value - first_;
    const double expected = first_ + step_ * static_cast<double>(length_++);
    even_ = std::abs(value - expected) < 1e-3 * std::abs(step_);
  }

  /// Whether it has seen at least `cells` cells, which count up from 0 or 1.
  [[nodiscard]] bool counts_up(std::size_t cells) const {
    return even_ && length_ >= cells && step_ == 1 && (first_ == 0 || first_ == 1);
  }

  /// Any two numbers are evenly spaced, so it takes three, unless two count from 0, 1 or a year.
  [[nodiscard]] bool suggests_labels() const {
    return counts_up(2) || (even_ && length_ >= (step_ == 1 && first_ >= 1900 ? 2 : 3));
  }

 private:
  bool even_ = true;
  std::size_t length_ = 0;
  double first_ = 0;
  double step_ = 1;
};

Progression progression_of(std::span<const std::string_view> cells) {
  Progression progression;
  for (const std::string_view cell : cells) {
    if (is_filled(cell)) progression.observe(cell);
  }
  return progression;
}

/// What one pass over the rows below the headings finds.
struct Survey {
  Row top;                      // The first row that is not blank.
  std::size_t width = 0;        // Of the narrowest row.
  std::size_t left = SIZE_MAX;  // Filled cells lie in the columns [left, right).
  std::size_t right = 0;
  std::size_t filled_rows = 0;
  std::size_t filled_cells = 0;
  std::optional<std::string_view> blank_row;
  std::optional<std::string_view> inner_blank_row;
  bool first_column_is_labels = true;
  Progression first_column;
};

class NumberTable {
 public:
  NumberTable(const Text& text, EmptyCells empty_cells, const Warn& warn)
      : text_(text), warn_(warn), body_(text), style_(body_.delimiter()) {
    skip_headings();
    if (has_counting_header_and_index()) {
      while (body_.next(header_) && is_blank_row(header_)) {
      }
      remark(header_[1], "this row numbers the columns, so it is left out");
    }
    survey_rows();
    style_.settle(text_);
    choose_window(empty_cells);
  }

  TableShape read(const std::function<void(const TableCell&)>& on_cell) {
    TableShape shape{.columns = right_ - left_};
    for (Row row; body_.next(row);) {
      if (is_blank_row(row) && !(keeps_blank_rows_ && row.size() >= right_)) continue;
      for (std::size_t column = left_; column < right_; ++column) {
        on_cell({style_.plain(row[column]), row[column]});
      }
      ++shape.rows;
    }
    return shape;
  }

 private:
  void skip_headings() {
    TableReader ahead = body_;
    for (Row row; ahead.next(row);) {
      if (is_blank_row(row)) continue;
      if (!is_heading(row)) return;
      headings_.push_back(*std::ranges::find_if(row, is_filled));
      if (headings_.size() > kMostHeadings) break;
      header_ = row;
      body_ = ahead;
    }
    if (headings_.empty()) text_.fail("there are no numbers here");
    text_.fail(headings_[0], fmt::format("{} is not a number", quote(headings_[0])));
  }

  /// As pandas saves an array: ",0,1,2" on top, or "0 1 2" in print, and 0, 1, 2 down the side.
  bool has_counting_header_and_index() const {
    TableReader ahead = body_;
    Row row;
    while (ahead.next(row) && is_blank_row(row)) {
    }
    if (row.size() < 2) return false;
    const bool printed = row[0] == "0";
    const std::size_t columns = row.size() - (printed ? 0 : 1);
    if ((!printed && is_filled(row[0])) || !progression_of(row).counts_up(columns)) return false;
    Progression side;
    while (ahead.next(row)) {
      if (is_blank_row(row)) continue;
      if (printed && (row.size() != columns + 1 || !is_filled(row.back()))) return false;
      side.observe(row[0]);
    }
    return side.counts_up(1);
  }

  void survey_rows() {
    Survey& s = survey_;
    std::optional<std::string_view> pending_blank;
    TableReader reader = body_;
    for (Row row; reader.next(row);) {
      if (is_blank_row(row)) {
        if (row.size() > 1 && !pending_blank) pending_blank = row[0];
        if (!s.blank_row) s.blank_row = pending_blank;
        continue;
      }
      if (s.filled_rows > 0 && !s.inner_blank_row) s.inner_blank_row = pending_blank;
      pending_blank.reset();
      if (s.filled_rows == 0) s.top = row;
      const std::size_t left = std::ranges::find_if(row, is_filled) - row.begin();
      const std::size_t right = row.rend() - std::find_if(row.rbegin(), row.rend(), is_filled);
      // Rows may differ in their trailing commas, but in nothing else.
      if (s.filled_rows > 0 && (row.size() < s.right || right > s.width)) {
        text_.fail(row[0], fmt::format("this row has {}, but the rows before it have {}",
                                       counted(row.size(), "value"), s.width));
      }
      s.width = s.filled_rows++ == 0 ? row.size() : std::min(s.width, row.size());
      s.left = std::min(s.left, left);
      s.right = std::max(s.right, right);
      s.filled_cells += std::ranges::count_if(row, is_filled);
      s.first_column_is_labels = s.first_column_is_labels && is_label(row[left]);
      s.first_column.observe(row[left]);
      for (const std::string_view cell : row) style_.observe(cell);
    }
  }

  void choose_window(EmptyCells empty_cells) {
    const Survey& s = survey_;
    left_ = s.left;
    right_ = s.right;
    if (empty_cells == EmptyCells::are_no_data) {
      keeps_blank_rows_ = s.filled_cells < s.filled_rows * (s.right - s.left);
      if (keeps_blank_rows_) {
        keep_empty_margins();
      } else if (s.inner_blank_row) {
        text_.fail(*s.inner_blank_row,
                   "this row has only empty cells, which may be spacing or a "
                   "wall of no data; delete it, or write null in its cells");
      } else if (s.left > 0 || s.right < s.width || s.blank_row) {
        remark(s.blank_row.value_or(s.left > 0 ? s.top.front() : s.top.back()),
               "empty rows and columns at the edge are left out; write null in them for no data");
      }
    }
    for (const std::string_view heading : headings_) {
      remark(heading,
             fmt::format("{} begins a title or header, so its line is left out", quote(heading)));
    }
    if (right_ - left_ > 1 && has_index_column()) {
      remark(s.top[left_++], "this column labels the rows, so it is left out");
    } else if (empty_cells == EmptyCells::are_no_data) {
      remark_on_likely_labels();
    }
  }

  /// Where empty cells stand for no data inside the table, they do so at its edges too.
  void keep_empty_margins() {
    const Survey& s = survey_;
    left_ = 0;
    right_ = s.width;
    if (s.blank_row) remark(*s.blank_row, "rows of empty cells are read as no data");
    if (s.left > 0 || s.right < s.width) {
      remark(s.left > 0 ? s.top.front() : s.top.back(),
             "columns of empty cells are read as no data");
    }
  }

  bool has_index_column() const {
    const Survey& s = survey_;
    // A lone row such as "Survey 2024" is more likely a title than a grid.
    if (s.first_column_is_labels) return s.filled_rows > 1 || !header_.empty();
    // R and pandas give the index no heading, so their header is one cell short.
    if (header_.size() + 1 == s.width && header_.size() > 1) return s.first_column.counts_up(2);
    if (header_.size() < right_) return false;
    const std::string_view corner = header_[left_];
    if (right_ - left_ == 3 &&
        is_one_of(corner, {"x", "y", "lon", "lat", "longitude", "latitude", "easting"}) &&
        is_one_of(header_[left_ + 1],
                  {"x", "y", "lon", "lat", "longitude", "latitude", "northing"})) {
      text_.fail(corner, "this is a list of points, not a grid; make a raster of it first");
    }
    return is_filled(header_[right_ - 1]) &&
           is_one_of(corner, {"", "id", "index", "row", "no", "no.", "nr", "Unnamed: 0"});
  }

  void remark_on_likely_labels() const {
    const Survey& s = survey_;
    if (s.filled_rows < 2 || s.right - s.left < 2) return;
    const bool empty_corner =
        !is_filled(s.top[s.left]) && s.filled_cells + 1 == s.filled_rows * (s.right - s.left);
    const bool lone_corner = s.filled_cells == (s.filled_rows - 1) * (s.right - s.left) + 1 &&
                             std::ranges::count_if(s.top, is_filled) == 1;
    if (empty_corner || lone_corner || progression_of(s.top).suggests_labels()) {
      remark(s.top[s.left], "this row is read as heights; delete it if it is a header");
    }
    if (empty_corner || s.first_column.suggests_labels()) {
      remark(s.top[s.left], "this column is read as heights; delete it if it is an index");
    }
  }

  void remark(std::string_view piece, std::string_view message) const {
    if (warn_) warn_(fmt::format("{}: {}", text_.place_of(piece), message));
  }

  const Text& text_;
  const Warn& warn_;
  TableReader body_;
  DecimalStyle style_;
  Row headings_;  // The first cell of each.
  Row header_;    // The last of them, whole.
  Survey survey_;
  std::size_t left_ = 0;
  std::size_t right_ = 0;
  bool keeps_blank_rows_ = false;
};

}  // namespace

TableShape read_number_table(const Text& text, EmptyCells empty_cells,
                             const std::function<void(const TableCell&)>& on_cell,
                             const Warn& warn) {
  return NumberTable(text, empty_cells, warn).read(on_cell);
}

}  // namespace quintet::notation
