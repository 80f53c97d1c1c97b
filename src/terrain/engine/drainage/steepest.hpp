#pragma once

// The first look at each cell: its steepest step down the filled surface, or else down the ground.
// `Real` is float, double or long double, whichever holds the grid's heights exactly. No data is
// NaN.

#include <cmath>
#include <type_traits>

#include "terrain/engine/drainage/flow_tile.hpp"

namespace quintet::terrain {

/// Stores the states of `count` cells of a row. It may read and write a vector's length past them.
template <class Real>
using SteepestKernel = void(const Real* levels, const Real* heights, std::size_t count,
                            const StepLengths& lengths, std::uint8_t* states);

/// The kernel for `active_isa()`.
template <class Real>
SteepestKernel<Real>* active_steepest_kernel();

/// Two sets of a cell's neighbours, with a bit for each step. The low byte has those that are lower
/// on the ground. The high byte has those whose height is the cell's own height or level.
using NeighborSets = std::uint16_t;

/// Stores the sets of `count` cells of a row. It too may go a vector's length past them.
template <class Real>
using CompareKernel = void(const Real* levels, const Real* heights, std::size_t count,
                           NeighborSets* sets);

template <class Real>
CompareKernel<Real>* active_compare_kernel();

namespace portable {

template <class Real>
void compare_neighbors(const Real* levels, const Real* heights, std::size_t count,
                       NeighborSets* sets) {
  for (std::size_t i = 0; i < count; ++i) {
    unsigned found = 0;
    for (Step step = 0; step < kStepCount; ++step) {
      const Real next = (heights + i)[static_cast<std::int32_t>(kStepOffsets[step])];
      found |= next < heights[i] ? 1U << step : 0;
      found |= ((next == heights[i]) | (next == levels[i])) ? 0x100U << step : 0;
    }
    sets[i] = static_cast<NeighborSets>(found);
  }
}

/// Returns `kStepCount` if no neighbour is lower.
template <class Real>
Step steepest_step(const Real* cell, const StepLengths& lengths) {
  using Wide = std::common_type_t<Real, double>;
  Step steepest = kStepCount;
  double greatest = -1;
  for (Step step = 0; step < kStepCount; ++step) {
    const Real next = cell[static_cast<std::int32_t>(kStepOffsets[step])];
    const double slope = static_cast<double>(Wide{*cell} - Wide{next}) / lengths[step];
    if (next < *cell && slope > greatest) {
      steepest = step;
      greatest = slope;
    }
  }
  return steepest;
}

template <class Real>
void steepest(const Real* levels, const Real* heights, std::size_t count,
              const StepLengths& lengths, std::uint8_t* states) {
  static_assert(kOnFlat == kStepCount && kUndrained == 2 * kStepCount);
  for (std::size_t i = 0; i < count; ++i) {
    states[i] = steepest_step(levels + i, lengths);
    if (states[i] == kStepCount) states[i] += steepest_step(heights + i, lengths);
    if (std::isnan(heights[i])) states[i] = kNoDataCell;
  }
}

}  // namespace portable
}  // namespace quintet::terrain
