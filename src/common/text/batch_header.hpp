#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"

namespace quintet::notation {

/// A row that names the columns of a batch, such as `id,n,k`.
class BatchHeader {
 public:
  /// Nothing unless `line` has one column for each of `fields`, under any of its names.
  static std::optional<BatchHeader> read(const Text& line, std::span<const Field> fields);

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] bool picks_the_same(const BatchHeader& other) const {
    return columns_ == other.columns_;
  }

  /// Whether the rows below would mean the same without it.
  [[nodiscard]] bool lists_only_the_fields() const;

  /// The cell of each field, among the `cells` of `line`.
  /// Throws: InputError if the row does not fit the header.
  [[nodiscard]] std::vector<Text> values_in(const Text& line,
                                            std::span<const std::string_view> cells) const;

 private:
  std::span<const Field> fields_;
  std::vector<std::size_t> columns_;
  std::size_t width_ = 0;
  char delimiter_ = ' ';
};

}  // namespace quintet::notation
