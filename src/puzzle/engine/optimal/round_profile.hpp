#pragma once

#include <utility>
#include <vector>

#include "puzzle/engine/optimal/search.hpp"

namespace quintet::puzzle {

/// How the nodes of a round are spread over the order of moves, judged from a sample.
class RoundProfile {
 public:
  /// Cost: about a tenth of a second.
  RoundProfile(Search& search, int length);

  /// The share of the round, from 0 to 1, that comes before `path`.
  [[nodiscard]] double share_before(const Path& path) const;

 private:
  using Mark = std::pair<Path, double>;  ///< A sampled path, and the nodes before it.

  std::vector<Mark> marks_;  ///< In move order.
  double nodes_ = 0;
};

}  // namespace quintet::puzzle
