#include "terrain/engine/drainage/planned_grid.hpp"

namespace quintet::terrain {

PlannedGrid::PlannedGrid(const GridReader& grid, int rim_graphs, std::uint64_t memory,
                         const Control& control)
    : grid_(grid), plan_(plan_drainage(grid, rim_graphs, memory, control)) {}

GridView PlannedGrid::view(const Window& window) {
  WindowBuffer& buffer = buffer_ ? *buffer_ : buffer_.emplace(grid_);
  if (!plan_.holds_grid) return buffer.read(window);
  return (held_ ? *held_ : held_.emplace(buffer.read({{}, grid_.shape}))).part(window);
}

FlowStore PlannedGrid::make_store() {
  const std::uint64_t cells = grid_.shape.cells();
  if (plan_.holds_grid) prefer_huge_pages(directions_.claim(cells), cells);
  return {grid_.shape, plan_.flow_window, directions_.data()};
}

FlowStore PlannedGrid::drain(std::span<const CellSize> sizes, Outlets outlets,
                             const Sources& sinks) {
  return drain({grid_.shape, outlets, Neighbors::eight, sinks}, sizes, nullptr);
}

FlowStore PlannedGrid::drain(const Task& fill, std::span<const CellSize> sizes,
                             const WatchFilled& watch) {
  FlowStore store = make_store();
  route_windows({.fill = fill,
                 .type = grid_.encoding.type,
                 .heights = [&](const Window& window) { return view(window); },
                 .read_sinks = grid_.read_sources,
                 .sizes = sizes,
                 .window = plan_.fill_window,
                 .flat_bytes = plan_.flat_bytes,
                 .search_bytes = plan_.search_bytes,
                 .watch = watch},
                store, plan_.control);
  // Later passes read smaller windows, and need the room.
  if (!plan_.holds_grid) buffer_.reset();
  return store;
}

}  // namespace quintet::terrain
