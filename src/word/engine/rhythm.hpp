#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "word/engine/grammar.hpp"

namespace quintet::word {

/// The levels at which each letter has a line of descent that meets a spine and ends on a weighted
/// letter. Such a line can go round the spine any number of times, so only the level's residue
/// modulo the lap counts, however large the common period is. At low levels this may claim a line
/// that needs more room; it never misses one.
class Rhythm {
 public:
  enum class Spines { kAll, kBranching };

  Rhythm(const Grammar& grammar, std::span<const std::uint64_t> weights, Spines spines);

  /// `level` may be given modulo the grammar's period.
  [[nodiscard]] bool has(Id letter, std::uint64_t level) const {
    for (const std::vector<IdSet>& residues : by_lap_) {
      if (residues[level % residues.size()][letter]) return true;
    }
    return false;
  }

  [[nodiscard]] IdSet at(std::uint64_t level) const;
  [[nodiscard]] IdSet at_any_level() const;

  /// Whether the spine from `letter` at `level`, followed down for ever, passes such a letter on
  /// its left. If it does, then within a lap for each level of the longest lap.
  [[nodiscard]] bool left_of_spine(const Grammar& grammar, Id letter, std::uint64_t level) const;

 private:
  std::vector<std::vector<IdSet>> by_lap_;  ///< For each lap, the letters at each residue.
};

}  // namespace quintet::word
