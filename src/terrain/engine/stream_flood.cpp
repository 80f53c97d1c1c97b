#include <functional>

#include "quintet/terrain/stream.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/tile_tree.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {
namespace {

/// Floods or fills a grid a window at a time.
class WindowedFlood {
 public:
  WindowedFlood(const GridReader& grid, const Task& task, const WindowPlan& plan)
      : grid_(grid),
        task_(task),
        windows_(cut({{}, grid.shape}, plan.window)),
        progress_(plan.control, name_of(task), visits() * grid.shape.cells()),
        buffer_(grid) {}

  Coverage solve(const GridWriter& write) {
    if (windows_.size() > 1) {
      if (tracing_visits(task_) > 0) {
        nodata_borders_ = borders([&](std::size_t i) { return read(i).nodata_only(); });
      }
      borders_ = borders([&](std::size_t i) { return read_traced(i); });
    }
    Scratch<std::byte> cells;
    Scratch<std::uint8_t> valid;
    Coverage total;
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      const Subgrid subgrid = read_traced(i);
      const Shape shape = windows_[i].shape;
      const Output output{cells.claim(shape.cells() * subgrid.codec.bytes),
                          valid.claim(shape.cells())};
      prefer_huge_pages(output.valid, shape.cells());
      const Coverage coverage =
          flood_subgrid(subgrid, borders_.empty() ? nullptr : &borders_[i], output, progress_);
      total = {total.with_data + coverage.with_data, total.reached + coverage.reached};
      write(windows_[i], subgrid.grid, {output.cells, shape, grid_.encoding, 0, {output.valid}});
    }
    return total;
  }

 private:
  [[nodiscard]] std::uint64_t visits() const {
    const std::uint64_t tracing = tracing_visits(task_);
    if (windows_.size() == 1) return 2 + tracing;
    return tracing == 0 ? 3 : 4 + 2 * tracing;
  }

  Subgrid read(std::size_t i) {
    const Window& window = windows_[i];
    Tile tile{window.origin, buffer_.read(window)};
    tile.sources = mask_from(sources_of(task_).mask, grid_.shape.columns, window.origin);
    if (grid_.read_sources) {
      grid_.read_sources(window, source_mask_.claim(window.shape.cells()));
      tile.sources = {source_mask_.data()};
    }
    return {task_, tile};
  }

  Subgrid read_traced(std::size_t i) {
    Subgrid subgrid = read(i);
    trace_outer_nodata(subgrid, nodata_borders_.empty() ? nullptr : &nodata_borders_[i], progress_);
    return subgrid;
  }

  /// Reads the grid once, and returns the levels on every window's rim.
  std::vector<Levels> borders(const std::function<Subgrid(std::size_t)>& subgrid_of) {
    std::vector<SpillGraph> spill_graphs(windows_.size());
    for (std::size_t i = 0; i < windows_.size(); ++i)
      spill_graphs[i] = spill_graph_of(subgrid_of(i), progress_);
    SpillGraphJoin join;
    join.join(spill_graphs, grid_.shape, task_.neighbors == Neighbors::eight);
    spill_graphs.clear();
    std::vector<Levels> levels(windows_.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
      levels[i] = join.levels_of(i, ocean_levels());
    }
    return levels;
  }

  const GridReader& grid_;
  const Task& task_;
  std::vector<Window> windows_;
  ProgressMeter progress_;
  WindowBuffer buffer_;
  Scratch<std::uint8_t> source_mask_;
  std::vector<Levels> nodata_borders_;
  std::vector<Levels> borders_;
};

Coverage solve_streamed(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
                        const Task& task, const Control& control) {
  constexpr double kWorkPerCell = 2;
  constexpr double kBytesPerSource = 24;
  const double output = static_cast<double>(size_of(grid.encoding.type)) + 1;
  MemoryNeeds needs{WindowBuffer::bytes_per_cell(grid) + output + kWorkPerCell};
  const std::vector<Cell>& cells = sources_of(task).cells;
  const bool floods = std::holds_alternative<Sources>(task.water);
  for (const Cell cell : cells)
    require_inside(grid.shape, cell, floods ? "the source" : "the sink");
  needs.per_cell += grid.read_sources ? 1 : 0;
  needs.fixed = kBytesPerSource * static_cast<double>(cells.size());
  const WindowPlan plan = plan_windows(grid.shape, needs, memory, control);
  require_room(plan, grid.shape, memory);
  return WindowedFlood(grid, task, plan).solve(write);
}

}  // namespace

Coverage flood(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
               const Sources& sources, Neighbors neighbors, const Control& control) {
  return solve_streamed(grid, memory, write, {grid.shape, sources, neighbors}, control);
}

Coverage fill(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
              Outlets outlets, Neighbors neighbors, const Control& control) {
  const GridReader without_sinks{grid.shape, grid.encoding, grid.read_cells, grid.read_valid};
  return fill(without_sinks, memory, write, outlets, Sources{}, neighbors, control);
}

Coverage fill(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
              Outlets outlets, const Sources& sinks, Neighbors neighbors, const Control& control) {
  return solve_streamed(grid, memory, write, {grid.shape, outlets, neighbors, sinks}, control);
}

}  // namespace quintet::terrain
