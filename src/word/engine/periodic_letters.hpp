#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "word/engine/grammar.hpp"

namespace quintet::word {

/// A set of letters that changes periodically with the level. A letter is in it at level t if some
/// line of t descendants passes through a spine and ends on a letter that has weight. Such a line
/// can circle the spine any number of times, so only t modulo the spine's lap decides, and the far
/// larger common period of all spines is never tabulated. At levels too low to hold the line, the
/// set may have extra letters, but it never lacks one.
class PeriodicLetters {
 public:
  enum class Spines { kAll, kBranching };

  PeriodicLetters(const Grammar& grammar, std::span<const std::uint64_t> weights, Spines spines);

  /// Here and below, `level` may be given modulo the grammar's period.
  [[nodiscard]] bool has(Id letter, std::uint64_t level) const {
    for (const std::vector<IdSet>& residues : by_lap_) {
      if (residues[level % residues.size()][letter]) return true;
    }
    return false;
  }

  [[nodiscard]] IdSet at(std::uint64_t level) const;
  [[nodiscard]] IdSet at_any_level() const;

  /// Whether a descent that follows the spine from `letter` at `level` ever has a sibling on its
  /// left that is in this set. If so, the first comes within `Grammar::longest_lap` laps.
  [[nodiscard]] bool left_of_spine(const Grammar& grammar, Id letter, std::uint64_t level) const;

 private:
  std::vector<std::vector<IdSet>> by_lap_;  ///< For each lap, the letters at each residue.
};

}  // namespace quintet::word
