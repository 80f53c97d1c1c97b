#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// Reads single symbols in machine words, many levels at a step. A *stage* lists, for each letter,
/// where each of its descendants a stride of levels down begins.
class JumpTable {
 public:
  /// Builds as many stages as `most_entries` allows; with none, every step is one level.
  /// Requires: `table` counts all symbols, and outlives this.
  JumpTable(const LengthTable& table, std::size_t most_entries);

  /// Symbol `rank`, from 0, of the row, or of the limit for row 0. Nothing if the table does not
  /// reach it. Requires: the row exists.
  [[nodiscard]] std::optional<Letter> symbol(std::uint64_t row, std::uint64_t rank) const;

 private:
  void choose_stride();

  const LengthTable& table_;
  std::uint64_t stride_ = 1;
  std::uint64_t stages_ = 0;
  std::vector<Id> descendants_;        ///< Of each letter in turn.
  std::vector<std::uint32_t> firsts_;  ///< Where each letter's descendants begin, and the end.
  std::vector<std::uint64_t> starts_;  ///< For each stage, one for each of `descendants_`.
};

}  // namespace quintet::word
