#pragma once

#include <array>
#include <vector>

#include "puzzle/engine/tables/pattern.hpp"

namespace quintet::puzzle {

inline constexpr int kMaxParts = 5;
inline constexpr int kViews = 2;

/// A group of tiles. Seen through `symmetry` they are `pattern`, which all such groups share.
struct Part {
  CellSet homes = 0;
  Symmetry symmetry{};
  Pattern pattern{};
};

/// Two partitions of the tiles, called views, for additive pattern databases. The distances of one
/// view's groups add up to a lower bound. On a square the second view is the first one reflected in
/// the diagonal.
struct Tier {
  std::array<std::vector<Part>, kViews> views{};
  int filter_depth = 0;  ///< The depth of the MoveFilter that pays off with these tables.

  /// The tables it needs, each once.
  [[nodiscard]] std::vector<Pattern> patterns() const;
};

/// The tiers for a Position's shape and blank, smallest first. None for a single line of cells, or
/// for more than kMaxTableCells.
std::vector<Tier> tiers_for(Shape shape, int blank_home);

/// How large a pattern's table is, to within 15%, without the cost of indexing it.
double estimated_bytes(const Pattern& pattern);

}  // namespace quintet::puzzle
