#pragma once

#include <optional>

#include "terrain/engine/drainage/directions.hpp"
#include "terrain/engine/drainage/drain_plan.hpp"
#include "terrain/engine/drainage/flow_store.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {

/// A grid that is drained within a bound on memory. If it fits, it is read only once.
class PlannedGrid {
 public:
  /// `grid` must outlive this, and this the stores that it makes. Throws: as `plan_drainage`.
  PlannedGrid(const GridReader& grid, int rim_graphs, std::uint64_t memory, const Control& control);

  [[nodiscard]] const DrainPlan& plan() const { return plan_; }

  /// The view holds until the next call of any function.
  GridView view(const Window& window);

  /// An empty store for the grid's directions. Call this or `drain`, and only once.
  FlowStore make_store();

  /// `grid.read_sources`, if it is given, takes the place of `sinks.mask`.
  FlowStore drain(std::span<const CellSize> sizes, Outlets outlets, const Sources& sinks);
  FlowStore drain(const Task& fill, std::span<const CellSize> sizes, const WatchFilled& watch);

 private:
  const GridReader& grid_;
  DrainPlan plan_;
  std::optional<WindowBuffer> buffer_;
  std::optional<GridView> held_;
  Scratch<std::uint8_t> directions_;
};

}  // namespace quintet::terrain
