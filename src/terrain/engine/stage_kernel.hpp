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

/// A stretch of a row, ready to be summed.
struct FixedCells {
  static constexpr std::size_t kSize = 256;

  /// The `level_key` of each level. A cell that water never reaches, or that has no fixed height,
  /// gets that of infinity, which no surface covers.
  std::array<std::uint32_t, kSize> keys;
  std::array<std::uint32_t, kSize> entries;  ///< The kernel stores each level's slice here.
  std::array<std::uint64_t, kSize> heights;  ///< In fixed steps above `-kFixedHeightBound`.
};

/// Fills the first `count` places of `cells`. A cell that water never reaches has NaN for a level.
/// Returns whether it left out any other cell, for having no fixed height.
using StageKernel = bool(const float* levels, const float* grounds, std::size_t count,
                         SurfaceIndex::Slicer slicer, FixedCells& cells);

StageKernel* active_stage_kernel();

/// Does the kernel's work for the cell at `place`, and returns whether it was left out.
inline bool fix_cell(float level, float ground, SurfaceIndex::Slicer slicer, FixedCells& cells,
                     std::size_t place) {
  const bool is_reached = !std::isnan(level);
  const bool is_fixed = is_fixed_height(ground);
  const float kept = is_reached && is_fixed ? level : HUGE_VALF;
  cells.keys[place] = level_key(kept);
  cells.entries[place] = slicer(kept);
  cells.heights[place] = std::bit_cast<std::uint64_t>(ground + (kFixedBase + kFixedHeightBound)) -
                         std::bit_cast<std::uint64_t>(kFixedBase);
  return is_reached && !is_fixed;
}

namespace portable {

inline bool fix_cells(const float* levels, const float* grounds, std::size_t count,
                      SurfaceIndex::Slicer slicer, FixedCells& cells) {
  bool left_any = false;
  for (std::size_t i = 0; i < count; ++i)
    left_any |= fix_cell(levels[i], grounds[i], slicer, cells, i);
  return left_any;
}

}  // namespace portable
}  // namespace quintet::terrain
