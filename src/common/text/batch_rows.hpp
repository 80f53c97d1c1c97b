#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "common/text/batch_header.hpp"

namespace quintet::notation {

/// A comment, or what pages and spreadsheets put around lines: a code fence, a row of empty cells,
/// a note of the separator. `line` may be in any encoding that extends ASCII.
bool is_skipped_line(std::string_view line);

/// One instance of a batch.
struct BatchRow {
  Text text;                  ///< The whole instance, or else the first of `cells`.
  std::vector<Text> cells{};  ///< Each field's value, where a header picks them.
};

/// A row, or the InputError that took its place.
struct BatchEntry {
  std::size_t line = 0;
  std::variant<BatchRow, std::exception_ptr> row;
};

/// Turns the lines of a batch into instances, one line at a time, so that no answer depends on how
/// the lines arrive. A header holds from its line to the next header.
class BatchRows {
 public:
  BatchRows(std::span<const Field> fields, Warn warn) : fields_(fields), warn_(std::move(warn)) {}

  void add(std::string line, std::size_t number);

  /// Ends a row whose quoted cell still runs on, as a bad one.
  void finish();

  /// The rows that were completed since the last call.
  std::vector<BatchEntry> take() { return std::exchange(entries_, {}); }

  /// The line of the first header, if no more than `kMostTitleRows` rows came before it; else 0.
  [[nodiscard]] std::size_t titles_end() const { return titles_end_; }

 private:
  struct Line {
    std::string bytes;
    std::size_t number;
  };

  void close_row();
  void give_up_row();
  void heed_comment(std::string line, std::size_t number);
  void adopt(BatchHeader header, std::size_t number);
  void add_row(Text row, std::size_t number);
  void add_entry(BatchEntry entry);

  std::span<const Field> fields_;
  Warn warn_;
  std::optional<BatchHeader> header_;
  bool header_is_quoted_ = false;
  std::vector<Line> open_row_;  // The lines so far of a row whose quoted cell runs on.
  std::vector<BatchEntry> entries_;
  std::size_t rows_ = 0;
  std::size_t titles_end_ = 0;
  bool warned_of_comment_ = false;
};

}  // namespace quintet::notation
