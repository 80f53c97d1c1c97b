#pragma once

// The last round of IDA* is most of its work, and need not be run if a beam search has found a
// solution of that length. The moves must not depend on the tables, so neither may the choice
// between the two: the answer is the beam's first shortest solution within a limit of work that
// the board alone sets, and failing that the first in move order.

#include <algorithm>
#include <cstdint>

#include "puzzle/engine/fast/improve.hpp"
#include "puzzle/engine/tables/catalogues.hpp"

namespace quintet::puzzle {

inline bool has_shortcut(Shape shape) {
  return shape.cells() > kMostCellsWithoutCatalogue && suits_wide_beam(shape);
}

/// That limit, in boards expanded, for a solution of `length` moves where Manhattan distance and
/// linear conflicts come to `estimate`. It is a fraction of the round that such a board usually
/// needs, and never falls as `length` grows. Requires: `shape` is upright.
inline std::int64_t shortcut_work(Shape shape, std::int64_t length, std::int64_t estimate) {
  constexpr std::int64_t kUsualWork = 30'000'000;
  // The same slack means a smaller round where the solution is short or the board is narrow.
  const std::int64_t usual_slack =
      18 + std::max<std::int64_t>(0, 90 - length) / 4 + (shape.columns == 3 ? 4 : 0);
  const std::int64_t rounds_more = (length - estimate - usual_slack) / 2;
  if (rounds_more >= 0) return kUsualWork << std::min<std::int64_t>(rounds_more, 4);
  return rounds_more < -3 ? 0 : kUsualWork >> (-5 * rounds_more / 2);
}

}  // namespace quintet::puzzle
