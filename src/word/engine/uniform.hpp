#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// Rules whose images are all equally long, read through a coding of which that is true too. They
/// need no table, since the children of a descent are the digits of its position.
class Uniform {
 public:
  /// Nothing for other rules.
  static std::optional<Uniform> of(const LengthTable& table);

  /// A level at which every letter has more than `rank` symbols.
  [[nodiscard]] std::uint64_t level_past(const Number& rank) const;

  /// The first row with more than `rank` symbols.
  [[nodiscard]] std::uint64_t row_past(const Number& rank) const;

  /// The child to take in each of `levels` steps to symbol `rank`, which becomes its rank in the
  /// last letter. The first may be past the end of its image.
  [[nodiscard]] std::vector<std::uint64_t> children(std::uint64_t levels, Number& rank) const;

 private:
  [[nodiscard]] std::uint64_t digit_count(const Number& number) const;

  int base_ = 0;
  std::uint64_t weight_ = 0;
  std::uint64_t start_length_ = 0;
};

}  // namespace quintet::word
