#pragma once

// Solves a `Ground` on all threads: outlines its tiles, joins them in groups up to one outline, and
// hands levels back down. A null `border` or `nodata_border` means that it is the whole grid.

#include <functional>

#include "terrain/engine/ground.hpp"
#include "terrain/engine/outline.hpp"
#include "terrain/engine/run.hpp"

namespace quintet::terrain {

/// Outlines single tiles, on one thread.
std::function<Outline(const Window&)> tile_outliner(const Ground& ground);

/// Visits each cell once.
Outline outline_of(const Ground& ground, Run& run);

/// Visits each cell twice.
/// Throws: InputError if `border` does not have the outline's terminals.
Coverage finish_ground(const Ground& ground, const Levels* border, Output output, Run& run);

/// Sets `ground.outer_voids` if it needs them, and then visits each cell twice.
/// Throws: InputError if `nodata_border` does not have the terminals of `ground.channels()`.
void trace_outer_voids(Ground& ground, const Levels* nodata_border, Run& run);

/// The visits that `trace_outer_voids` pays each cell.
inline std::uint64_t tracing_visits(const Task& task) {
  const auto* outlets = std::get_if<Outlets>(&task.water);
  return outlets != nullptr && *outlets == Outlets::outer_nodata ? 2 : 0;
}

inline std::string_view name_of(const Task& task) {
  return std::holds_alternative<Sources>(task.water) ? "flooding" : "filling";
}

}  // namespace quintet::terrain
