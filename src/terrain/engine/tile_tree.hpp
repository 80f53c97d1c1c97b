#pragma once

// Solves a `Subgrid` on all threads. Each tile is reduced to a spill graph, these are joined up a
// tree, and levels pass back down it. A border is null where the subgrid is the whole grid.

#include <functional>

#include "terrain/engine/progress_meter.hpp"
#include "terrain/engine/spill_graph.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {

/// Returns a function that reduces one tile at a time, on the calling thread.
std::function<SpillGraph(const Window&)> tile_reducer(const Subgrid& subgrid);

/// Reduces `subgrid` to the graph that joins its rim cells, reading each cell once.
SpillGraph spill_graph_of(const Subgrid& subgrid, ProgressMeter& progress);

/// Writes each cell's level, given the levels on the rim. It reads each cell twice.
/// Throws: InputError if `border` does not have the spill graph's terminals.
Coverage flood_subgrid(const Subgrid& subgrid, const Levels* border, Output output,
                       ProgressMeter& progress);

/// Marks the no data that is joined to the edge in `subgrid.outer_nodata`, if the task needs that.
/// Throws: InputError if `nodata_border` does not have the terminals of `subgrid.nodata_only()`.
void trace_outer_nodata(Subgrid& subgrid, const Levels* nodata_border, ProgressMeter& progress);

/// Returns how many times `trace_outer_nodata` reads each cell.
inline std::uint64_t tracing_visits(const Task& task) {
  const auto* outlets = std::get_if<Outlets>(&task.water);
  return outlets != nullptr && *outlets == Outlets::outer_nodata && !task.sinks.nodata ? 2 : 0;
}

inline std::string_view name_of(const Task& task) {
  return std::holds_alternative<Sources>(task.water) ? "flooding" : "filling";
}

}  // namespace quintet::terrain
