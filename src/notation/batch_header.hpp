#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "notation/fields.hpp"
#include "notation/text.hpp"

namespace quintet::notation {

/// A row that names the columns of a batch, such as `id,n,k`.
class BatchHeader {
 public:
  /// Nothing unless `line` has one column for each of `fields`, under any of its names.
  /// Throws: InputError if a quote is never closed.
  static std::optional<BatchHeader> read(const Text& line, std::span<const Field> fields);

  /// Whether the rows below read just as they would without it.
  [[nodiscard]] bool lists_only_the_fields() const;

  /// The cell of each field in a row. Throws: InputError if the row does not fit the header.
  [[nodiscard]] std::vector<Text> values_in(const Text& line) const;

 private:
  std::span<const Field> fields_;
  std::vector<std::size_t> columns_;
  std::size_t width_ = 0;
  char delimiter_ = ' ';
};

}  // namespace quintet::notation
