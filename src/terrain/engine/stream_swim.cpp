#include "quintet/terrain/stream.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/pair_index.hpp"
#include "terrain/engine/route_search.hpp"
#include "terrain/engine/tile_tree.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {
namespace {

/// Plans the windows of a swim, with `more` bytes set aside for other uses.
WindowPlan plan_swim(const GridReader& grid, std::uint64_t memory, double more,
                     const Control& control) {
  constexpr double kWorkPerCell = 1.5;
  return plan_windows(grid.shape, {WindowBuffer::bytes_per_cell(grid) + kWorkPerCell, more}, memory,
                      control);
}

std::vector<std::optional<Height>> swim_by_windows(const GridReader& grid, const WindowPlan& plan,
                                                   std::span<const Pair> pairs,
                                                   Neighbors neighbors) {
  const std::vector<Cell> ends = ends_of(pairs, grid.shape);
  const Task task{grid.shape, Sources{}, neighbors};
  ProgressMeter progress(plan.control, "finding the level", grid.shape.cells());
  std::vector<SpillGraph> spill_graphs;
  WindowBuffer buffer(grid);
  for (const Window& window : cut({{}, grid.shape}, plan.window)) {
    spill_graphs.push_back(
        spill_graph_of({task, {window.origin, buffer.read(window)}, ends}, progress));
  }
  if (spill_graphs.size() > 1) {
    spill_graphs = {SpillGraphJoin().join(spill_graphs, grid.shape, neighbors == Neighbors::eight)};
  }
  return levels_between(pairs, spill_graphs.front(), Codec(grid.encoding));
}

/// Returns a view of `grid` in which cells below `level` are 0, and each cell at the level holds
/// its position plus 1. The level of a swim through that view is therefore the position of a pass.
GridReader numbered_passes(const GridReader& grid, const Height& level) {
  const auto read = [&grid, level](const Window& window, void* cells) {
    // The numbers overwrite the cells from the back, which is safe as none is smaller than a cell.
    grid.read_cells(window, cells);
    const GridView heights(cells, window.shape, grid.encoding);
    classify_cells(heights, level, [&](Cell first, std::span<const Submersion> submersions) {
      auto* numbers =
          static_cast<std::uint64_t*>(cells) + first.row * window.shape.columns + first.column;
      std::uint64_t number = (window.origin.row + first.row) * grid.shape.columns +
                             window.origin.column + first.column;
      for (const Submersion submersion : submersions) {
        ++number;
        *numbers++ = submersion == Submersion::at      ? number
                     : submersion == Submersion::below ? 0
                                                       : ~0ULL;
      }
    });
  };
  return {grid.shape, {CellType::uint64, UINT64_MAX}, read, grid.read_valid};
}

/// Reads the two ends first, so that a bad one does not cost a pass over the grid.
void require_ends(const GridReader& grid, Cell from, Cell to) {
  WindowBuffer buffer(grid);
  for (const auto& [cell, role] : {std::pair{from, "the start"}, std::pair{to, "the goal"}}) {
    require_inside(grid.shape, cell, role);
    if (!buffer.read({cell, {1, 1}}).at({})) throw InputError(no_data_message(cell, role));
  }
}

}  // namespace

std::optional<Height> swim(const GridReader& grid, std::uint64_t memory, Cell from, Cell to,
                           Neighbors neighbors, const Control& control) {
  const WindowPlan plan = plan_swim(grid, memory, 0, control);
  require_room(plan, grid.shape, memory);
  if (plan.window == grid.shape) {
    return swim(WindowBuffer(grid).read({{}, grid.shape}), from, to, neighbors, plan.control);
  }
  require_ends(grid, from, to);
  const Pair pair{from, to};
  return swim_by_windows(grid, plan, {&pair, 1}, neighbors).front();
}

std::optional<Crossing> swim_route(const GridReader& grid, std::uint64_t memory, Cell from, Cell to,
                                   Neighbors neighbors, const Control& control) {
  const double map_bytes = RouteSearch::bytes_for(grid.shape);
  const WindowPlan plan = plan_swim(grid, memory, map_bytes, control);
  const bool map_fits = plan.bytes <= static_cast<double>(memory);
  if (!map_fits) {
    require_room(plan_swim(numbered_passes(grid, {}), memory, 0, control), grid.shape, memory);
  }
  std::optional<WindowBuffer> buffer(std::in_place, grid);
  std::optional<GridView> whole;
  if (map_fits && plan.window == grid.shape) whole = buffer->read({{}, grid.shape});
  const auto level = whole ? swim(*whole, from, to, neighbors, plan.control)
                           : swim(grid, memory, from, to, neighbors, control);
  if (!level) return std::nullopt;

  if (map_fits) {
    RouteSearch search(grid.shape, *level);
    for (const Window& window : cut({{}, grid.shape}, plan.window)) {
      control.throw_if_cancelled();
      search.add(window.origin, whole ? *whole : buffer->read(window));
    }
    buffer.reset();
    const std::uint64_t left = memory - static_cast<std::uint64_t>(map_bytes);
    if (auto crossing = search.find_route(from, to, neighbors, left, control)) return crossing;
  }
  const auto number = swim(numbered_passes(grid, *level), memory, from, to, neighbors, control);
  if (!number) throw IoError("the grid changed while it was being read");
  const std::uint64_t index = std::get<std::uint64_t>(*number) - 1;
  return Crossing{*level, {index / grid.shape.columns, index % grid.shape.columns}, {}};
}

std::vector<std::optional<Height>> swim_pairs(const GridReader& grid, std::uint64_t memory,
                                              std::span<const Pair> pairs, Neighbors neighbors,
                                              const Control& control) {
  constexpr double kBytesPerPair = 400;
  const WindowPlan plan =
      plan_swim(grid, memory, kBytesPerPair * static_cast<double>(pairs.size()), control);
  require_room(plan, grid.shape, memory);
  if (pairs.empty()) return {};
  return swim_by_windows(grid, plan, pairs, neighbors);
}

}  // namespace quintet::terrain
