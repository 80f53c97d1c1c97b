#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "check/terrain/reference.hpp"
#include "check/verdict.hpp"

namespace quintet::check {

struct Ends {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// That the lowest level which joins `ends` is the height of `pass`; with no pass, that none does.
struct SwimClaim {
  Ends ends;
  int neighbors = 4;
  std::optional<std::size_t> pass{};
  std::optional<std::vector<std::size_t>> route{};  ///< Left out where it did not fit in memory.
};

/// Requires: every cell of `claim` is on the grid. Throws: Fault.
Verdict check_swim(const Terrain<long double>& terrain, const SwimClaim& claim);

/// The level of each pair, or NaN, by joining cells from the lowest up.
/// Throws: Fault if an end has no data.
std::vector<long double> pair_levels(const Terrain<long double>& terrain,
                                     const std::vector<Ends>& pairs, int neighbors);

}  // namespace quintet::check
