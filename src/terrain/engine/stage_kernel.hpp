#pragma once

// The kernel that turns a stretch of cells into whole numbers for a `StageLedger` to sum.

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "terrain/engine/surface_index.hpp"

namespace quintet::terrain {

// A float that is 0, or whose size lies between these two, is a whole number of fixed steps. Adding
// the bound makes that number positive and of 46 bits, which leaves room in 128 bits for a weight
// of 41 bits and for 2^40 cells.
inline constexpr float kLeastFixedHeight = 0x1p-6F;
inline constexpr float kFixedHeightBound = 0x1p16F;
inline constexpr long double kFixedStep = 0x1p-29L;

/// From this number up to its double, the last bit of a double is worth one fixed step.
inline constexpr double kFixedBase = 0x1p23;

inline bool is_fixed_height(float height) {
  const float size = std::abs(height);
  return size < kFixedHeightBound && (size >= kLeastFixedHeight || size == 0);
}

/// A stretch of a row, with heights and levels turned so that greater is higher.
template <class Real>
struct FloodedCells {
  const Real* levels;
  const Real* grounds;
  std::size_t count;
  Real unreached = NAN;  ///< This level, and NaN, mark a cell that water never reaches.

  [[nodiscard]] bool is_reached(std::size_t i) const {
    return !std::isnan(levels[i]) && levels[i] != unreached;
  }
};

/// The same stretch, ready to be summed.
struct FixedCells {
  static constexpr std::size_t kSize = 256;

  /// The `level_key` of each level. A cell that water never reaches, or that has no fixed height,
  /// gets that of infinity, which no surface covers.
  std::array<std::uint32_t, kSize> keys;
  std::array<std::uint32_t, kSize> entries;  ///< The kernel stores each level's slice here.
  std::array<std::uint64_t, kSize> heights;  ///< In fixed steps above `-kFixedHeightBound`.
};

/// Returns whether it left out any cell that water reaches, for having no fixed height.
using StageKernel = bool(FloodedCells<float> given, SurfaceIndex::Slicer slicer, FixedCells& cells);

StageKernel* active_stage_kernel();

namespace portable {

/// Does the kernel's work for the cells from `first` on.
inline bool fix_cells_from(std::size_t first, FloodedCells<float> given,
                           SurfaceIndex::Slicer slicer, FixedCells& cells) {
  bool left_any = false;
  for (std::size_t i = first; i < given.count; ++i) {
    const bool is_fixed = is_fixed_height(given.grounds[i]);
    const float level = given.is_reached(i) && is_fixed ? given.levels[i] : HUGE_VALF;
    cells.keys[i] = level_key(level);
    cells.entries[i] = slicer(level);
    cells.heights[i] =
        std::bit_cast<std::uint64_t>(given.grounds[i] + (kFixedBase + kFixedHeightBound)) -
        std::bit_cast<std::uint64_t>(kFixedBase);
    left_any |= given.is_reached(i) && !is_fixed;
  }
  return left_any;
}

inline bool fix_cells(FloodedCells<float> given, SurfaceIndex::Slicer slicer, FixedCells& cells) {
  return fix_cells_from(0, given, slicer, cells);
}

}  // namespace portable
}  // namespace quintet::terrain
