#pragma once

// Where rain runs before any hollow fills: to a pit, or to an outlet.

#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/hollows.hpp"
#include "terrain/engine/basin_graph.hpp"
#include "terrain/engine/progress_meter.hpp"

namespace quintet::terrain {

/// The place where the basins of two pits meet. The cell at `height` drains to `a`, and has a lower
/// neighbour that drains to `b`.
template <class Real>
struct Saddle {
  Real height;
  Node a;
  Node b;
};

/// Pits are numbered from 1, and `kOcean` stands for all outlets and for no data.
template <class Real>
struct PitGraph {
  Node pit_count = 0;
  /// These are in reading order, and those of one cell lead to its lowest neighbour first.
  std::vector<Saddle<Real>> saddles;
};

/// `find_pits` visits each cell this many times, besides tracing the outer no data.
constexpr std::uint64_t kPitVisits = 3;

/// Stores in `pits` the pit that each cell drains to. Requires: fewer than 2^31 cells.
template <class Real>
PitGraph<Real> find_pits(const GridView& grid, const RunoffRules& rules,
                         std::span<std::uint32_t> pits, ProgressMeter& progress);

}  // namespace quintet::terrain
