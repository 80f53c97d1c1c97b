#pragma once

#include <cstdint>
#include <span>

#include "terrain/engine/drainage/flow_store.hpp"
#include "terrain/engine/drainage/rim_graph.hpp"

namespace quintet::terrain {

/// A tile's stops include all its gauges, or with no gauges all cells where its ways end.
using WatershedGraph = RimGraph<std::uint32_t>;

/// Sets the part's tiles in `graph`.
/// Throws: InputError if a gauge is outside the grid, or is in the part and has no data.
void summarize_basins(const FlowPart& part, std::span<const Cell> gauges, WatershedGraph& graph,
                      ProgressMeter& progress);

/// Numbers the cells where ways end, in reading order, and returns their count. Call it before
/// `resolve_marks` if there are no gauges. Throws: LimitError past 2^32 - 1 of them.
std::uint32_t number_basins(const Tiling& tiling, WatershedGraph& graph);

/// Stores the part's labels. Only its own tiles' stops are read from the resolved `graph`.
void label_basins(const FlowPart& part, const WatershedGraph& graph, std::uint32_t* labels,
                  ProgressMeter& progress);

/// Gives the labels of `watersheds` a window at a time, and returns their count.
std::uint32_t label_watersheds(FlowStore& flow, std::span<const Cell> gauges,
                               const TakeWindow<std::uint32_t>& take, const Control& control);

}  // namespace quintet::terrain
