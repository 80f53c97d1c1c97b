#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "notation/batch_header.hpp"

namespace quintet::notation {

/// One instance of a batch.
struct BatchRow {
  Text text;                  ///< The whole instance, or else the first of `cells`.
  std::vector<Text> cells{};  ///< Each field's value, where a header picks them.
};

/// Turns the lines of a batch into instances, one line at a time, so that no answer depends on how
/// the lines arrive. A header holds from its line to the next header.
class BatchRows {
 public:
  BatchRows(std::span<const Field> fields, Warn warn) : fields_(fields), warn_(std::move(warn)) {}

  /// The instance that this line ends. Nothing for a header, a comment or an empty row, or while a
  /// quoted cell runs on. Throws: InputError if the row is bad.
  std::optional<BatchRow> add(std::string line, std::size_t number);

  /// Throws: InputError if a quoted cell still runs on.
  void finish() const;

  /// Where the latest row begins.
  [[nodiscard]] std::size_t row_line() const { return row_line_; }
  [[nodiscard]] bool has_header() const { return header_.has_value(); }

 private:
  bool take_comment(const Text& line);
  std::optional<BatchRow> row_under_header(const Text& row) const;

  std::span<const Field> fields_;
  Warn warn_;
  std::optional<BatchHeader> header_;
  std::string open_row_;  // The lines so far of a row whose quoted cell runs on.
  std::size_t row_line_ = 0;
  std::size_t last_line_ = 0;
  bool warned_of_comment_ = false;
};

}  // namespace quintet::notation
