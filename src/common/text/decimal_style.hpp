#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::notation {

/// Works out how one table writes its numbers, `1,234.5` or `1.234,5`, from all of them together.
class DecimalStyle {
 public:
  explicit DecimalStyle(char delimiter) : delimiter_(delimiter) {}

  /// Takes note of one cell, a piece of the table's text. Call it for all before `settle`.
  void observe(std::string_view cell);

  /// Throws: InputError if the cells disagree, or if none tells what a mark means.
  void settle(const Text& text);

  /// `cell` with a decimal point and no marks between thousands. Valid until the next call.
  std::string_view plain(std::string_view cell);

 private:
  /// For one mark, the first cell in which it must be a decimal mark, must group thousands, or may
  /// be either.
  struct Evidence {
    std::optional<std::string_view> is_decimal;
    std::optional<std::string_view> is_grouping;
    std::optional<std::string_view> may_be_either;
  };

  char delimiter_;
  char decimal_mark_ = '.';
  Evidence point_;
  Evidence comma_;
  bool has_unmarked_ = false;
  std::string plain_;
};

/// Whether `cell` is a number in either style.
bool is_number_in_any_style(std::string_view cell);

}  // namespace quintet::notation
