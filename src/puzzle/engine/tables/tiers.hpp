#pragma once

#include <vector>

#include "puzzle/engine/tables/pattern.hpp"

namespace quintet::puzzle {

inline constexpr int kMaxParts = 5;

/// A group of tiles. Seen through `symmetry` they are `pattern`, which all such groups share.
struct Part {
  CellSet homes = 0;
  Symmetry symmetry{};
  Pattern pattern{};
};

/// The part for the tiles that belong in `homes`, with the least pattern that a symmetry gives.
Part standard_part(Shape shape, CellSet homes, int blank_home);

/// A partition of the tiles. The distances of its groups add up to a lower bound.
using View = std::vector<Part>;

/// Two or more views for additive pattern databases, all with the same number of groups.
struct Tier {
  std::vector<View> views{};
  int filter_depth = 0;  ///< The depth of the MoveFilter that pays off with these tables.

  /// The tables it needs, each once.
  [[nodiscard]] std::vector<Pattern> patterns() const;
};

/// The tiers of two views for a Position's shape and blank, smallest first. On a square the second
/// view is the first one reflected in the diagonal. None for a single line of cells, or for more
/// than kMaxTableCells.
std::vector<Tier> tiers_for(Shape shape, int blank_home);

/// How large a pattern's table is, to within 15%, without the cost of indexing it.
double estimated_bytes(const Pattern& pattern);

}  // namespace quintet::puzzle
