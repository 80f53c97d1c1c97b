#include "terrain/engine/drainage/drain_plan.hpp"

#include <algorithm>

#include "common/core/parallel.hpp"
#include "terrain/engine/drainage/tiling.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {
namespace {

/// A rim graph takes at most this for each cell on a tile's rim. The graph of the flats, whose size
/// depends on the ground, is given at least as much.
constexpr double kGraphBytesPerRimCell = 21;
constexpr double kGraphBytesPerTile = 256;

/// A window holds its codes, counts, areas or weights, and stream flags.
constexpr double kFlowBytesPerCell = 28;

/// Each thread's arrays for routing take this for each cell of a tile, on the roughest ground.
constexpr double kRouterBytesPerCell = 96;

double rim_graph_bytes(Shape whole) {
  const Tiling tiling(whole);
  const Shape tile = tiling[0].shape;
  const auto rim_cells = static_cast<double>(2 * (tile.rows + tile.columns));
  return static_cast<double>(tiling.size()) *
         (kGraphBytesPerTile + kGraphBytesPerRimCell * rim_cells);
}

/// Returns the greatest part of `band` that has at most `cells` cells, or else one tile.
Shape part_of_band(Shape band, double cells) {
  if (static_cast<double>(band.cells()) <= cells) return band;
  const std::uint64_t side = tile_side();
  const std::uint64_t tiles =
      std::max<std::uint64_t>(static_cast<std::uint64_t>(cells) / (side * side), 1);
  const std::uint64_t rows = std::max<std::uint64_t>(tiles / divide_up(band.columns, side), 1);
  return {std::min(band.rows, rows * side), std::min(band.columns, tiles * side)};
}

}  // namespace

Shape band_of(Shape whole, const Control& control) {
  const std::uint64_t side = tile_side();
  if (std::max(whole.rows, whole.columns) <= side) return whole;
  const std::uint64_t tiles =
      std::max<std::uint64_t>(64, 16 * std::uint64_t{thread_count(control)});
  return {std::min(whole.rows, divide_up(tiles, divide_up(whole.columns, side)) * side),
          whole.columns};
}

Shape filling_window_of(Shape whole, CellType type, const Control& control) {
  // Bands save a filled copy of the grid, but cost one more pass. A copy of narrow cells is small.
  if (size_of(type) <= 2) return whole;
  const Shape band = band_of(whole, control);
  return {std::min(whole.rows, std::max<std::uint64_t>(band.rows, 4 * tile_side())), whole.columns};
}

DrainPlan plan_drainage(const GridReader& grid, int rim_graphs, std::uint64_t memory,
                        const Control& control) {
  const Shape whole = grid.shape;
  const auto room = static_cast<double>(memory);
  const double graph = rim_graph_bytes(whole);
  const double heights = WindowBuffer::bytes_per_cell(grid);
  // A window being filled has its levels and states, the solver's records, and perhaps sinks.
  const double filling = static_cast<double>(size_of(grid.encoding.type)) + 5;
  const double held = (heights + 1) * static_cast<double>(whole.cells());

  DrainPlan plan{};
  const Shape band = filling_window_of(whole, grid.encoding.type, control);
  WindowPlan windows = plan_windows(whole, {filling, held + 2 * graph}, memory, control);
  plan.holds_grid = windows.bytes <= room && held + (rim_graphs + 1) * graph <= 0.75 * room;
  double reserved = 2 * graph;
  if (!plan.holds_grid) {
    const auto leaving = [&](double bytes) {
      return plan_windows(whole, {heights + filling, bytes}, memory, control);
    };
    const WindowPlan least = leaving(graph);
    require_room(least, whole, memory);
    // The flats may outgrow their share late in a run, so they get all that costs no thread.
    for (int quarters = 8; quarters >= 4; --quarters) {
      reserved = graph * quarters / 4;
      windows = leaving(reserved);
      if (windows.bytes <= room && windows.control.threads >= least.control.threads) break;
    }
  }
  plan.control = windows.control;
  plan.fill_window = windows.window == whole && plan.holds_grid ? band : windows.window;
  const auto unused_cells = static_cast<double>(windows.window.cells() - plan.fill_window.cells());
  plan.flat_bytes =
      static_cast<std::uint64_t>(room - windows.bytes + reserved + filling * unused_cells);
  // What filling took is free again by then, though the allocator may keep some of it.
  const double kept =
      plan.holds_grid ? held : heights * static_cast<double>(windows.window.cells());
  plan.search_bytes =
      static_cast<std::uint64_t>(0.75 * (room - kept - static_cast<double>(plan.flat_bytes)));

  const double fixed =
      (plan.holds_grid ? held : 0) + rim_graphs * graph +
      kRouterBytesPerCell * static_cast<double>(Tiling(whole).array_size()) * plan.control.threads;
  plan.flow_window = part_of_band(band_of(whole, plan.control),
                                  std::max(room - fixed, 0.0) / 2 / kFlowBytesPerCell);
  const double flowing = fixed + kFlowBytesPerCell * static_cast<double>(plan.flow_window.cells());
  require_room({plan.flow_window, plan.control, flowing}, whole, memory);
  plan.stream_bytes = static_cast<std::uint64_t>(room - flowing);
  return plan;
}

}  // namespace quintet::terrain
