#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "word/engine/grammar.hpp"
#include "word/engine/periodic_letters.hpp"

namespace quintet::word {

/// The length of each letter's word at each level, in machine words. A *length* counts all the
/// symbols of the word or, for `select`, only those of one kind.
class LengthTable {
 public:
  /// Requires: `grammar` outlives this.
  LengthTable(const Grammar& grammar, std::optional<Letter> only);

  [[nodiscard]] const Grammar& grammar() const { return grammar_; }

  /// The lengths at level 0.
  [[nodiscard]] std::span<const std::uint64_t> weights() const { return weights_; }

  /// The letters whose length is exponential in the level.
  [[nodiscard]] const PeriodicLetters& exponential() const { return exponential_; }

  /// The letters whose length is not 0.
  [[nodiscard]] const PeriodicLetters& nonempty() const { return nonempty_; }

  /// The top level of the table. From here on both sets above are exact, and no exponential
  /// length fits a machine word.
  [[nodiscard]] std::uint64_t height() const { return height_; }

  /// Every letter's length, or kSaturated. Requires: `level` <= height().
  [[nodiscard]] const std::uint64_t* lengths(std::uint64_t level) const {
    return table_.data() + level * weights_.size();
  }

  [[nodiscard]] std::size_t table_bytes() const { return table_.size() * sizeof(table_[0]); }

  /// By level and letter, the lengths with all branching letters left out, for enough levels to fix
  /// their recurrences. These are the true lengths of whatever is not exponential.
  [[nodiscard]] const std::vector<std::vector<Number>>& polynomial_lengths() const;

 private:
  [[nodiscard]] std::uint64_t find_height() const;

  const Grammar& grammar_;
  std::vector<std::uint64_t> weights_;
  PeriodicLetters exponential_;
  PeriodicLetters nonempty_;
  std::uint64_t height_;
  std::vector<std::uint64_t> table_;
  mutable std::once_flag polynomial_lengths_made_;
  mutable std::vector<std::vector<Number>> polynomial_lengths_;
};

/// The index of the child that holds symbol `rank`, from 0, which becomes its rank in that child;
/// `image.size()` if there is none.
template <class Rank, class LengthOf>
std::uint32_t find_child(std::span<const Id> image, Rank& rank, LengthOf&& length_of) {
  std::uint32_t child = 0;
  for (; child < image.size(); ++child) {
    const Rank& length = length_of(image[child]);
    if (rank < length) break;
    rank -= length;
  }
  return child;
}

}  // namespace quintet::word
