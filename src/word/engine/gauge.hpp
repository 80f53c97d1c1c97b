#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "word/engine/grammar.hpp"
#include "word/engine/rhythm.hpp"

namespace quintet::word {

/// Measures the letters of a grammar at each level. A letter's *length* counts all the symbols of
/// its word, or, for `select`, only those of one kind.
class Gauge {
 public:
  /// Requires: `grammar` outlives this.
  Gauge(const Grammar& grammar, std::optional<Letter> only);

  [[nodiscard]] const Grammar& grammar() const { return grammar_; }

  /// The lengths at level 0.
  [[nodiscard]] std::span<const std::uint64_t> weights() const { return weights_; }

  /// The letters whose length is exponential in the level.
  [[nodiscard]] const Rhythm& explosive() const { return explosive_; }

  /// The letters whose length is not 0.
  [[nodiscard]] const Rhythm& visible() const { return visible_; }

  /// The top level of the table. From here on both rhythms are exact, and no explosive length fits
  /// a machine word.
  [[nodiscard]] std::uint64_t height() const { return height_; }

  /// Every letter's length, or kSaturated. Requires: `level` <= height().
  [[nodiscard]] const std::uint64_t* lengths(std::uint64_t level) const {
    return table_.data() + level * weights_.size();
  }

  [[nodiscard]] std::size_t table_bytes() const { return table_.size() * sizeof(table_[0]); }

  /// By level and letter, the lengths with all branching letters left out, for enough levels to fix
  /// their recurrences. These are the true lengths of whatever is not explosive.
  [[nodiscard]] const std::vector<std::vector<Number>>& slow_lengths() const;

 private:
  [[nodiscard]] std::uint64_t find_height() const;

  const Grammar& grammar_;
  std::vector<std::uint64_t> weights_;
  Rhythm explosive_;
  Rhythm visible_;
  std::uint64_t height_;
  std::vector<std::uint64_t> table_;
  mutable std::once_flag slow_lengths_made_;
  mutable std::vector<std::vector<Number>> slow_lengths_;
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
