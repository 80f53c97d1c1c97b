#pragma once

// Flow directions in three rounds: each tile alone, the graph of the tiles' terminals, and each
// tile again. Only the middle round sees more than a tile, and it reads only their summaries.

#include <cstdint>
#include <functional>
#include <span>

#include "terrain/engine/drainage/flow_store.hpp"
#include "terrain/engine/drainage/tile_router.hpp"

namespace quintet::terrain {

/// The first round. `take` gets each tile's summary, one call at a time and in any order.
template <class Real>
void route_part(const FilledPart& part, Plane<std::uint8_t> states, ProgressMeter& progress,
                const std::function<void(std::size_t tile, FlatSummary<Real>)>& take);

/// The last round, which turns states into codes. `exits` has a list for each tile of the grid.
void finish_part(const Tiling& tiling, const Window& window,
                 std::span<const std::vector<LevelExit>> exits, Plane<std::uint8_t> states,
                 ProgressMeter& progress, Neighbors neighbors = Neighbors::eight);

using WatchFilled = std::function<void(const FilledPart&)>;

/// A grid whose directions are wanted.
struct DrainTask {
  Task fill;
  CellType type;
  ViewWindow heights;
  FillWindow<std::uint8_t> read_sinks;  ///< Optional. It takes the place of the sinks' mask.
  std::span<const CellSize> sizes;
  Shape window;                           ///< The grid is filled in windows of this shape.
  std::uint64_t flat_bytes = UINT64_MAX;  ///< What the graph of the flats may take.
  std::uint64_t search_bytes = 0;         ///< What its search may take besides, once all is filled.
  WatchFilled watch{};                    ///< Optional. It sees each window once that is filled.
};

/// All three rounds. Throws: LimitError if the flats outgrow what the task allows.
void route_windows(const DrainTask& task, FlowStore& store, const Control& control);

}  // namespace quintet::terrain
