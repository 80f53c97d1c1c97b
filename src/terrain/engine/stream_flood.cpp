#include <functional>

#include "quintet/terrain/stream.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/pyramid.hpp"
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
        run_(plan.control, name_of(task), visits() * grid.shape.cells()),
        buffer_(grid) {}

  Coverage solve(const GridWriter& write) {
    if (windows_.size() > 1) {
      if (tracing_visits(task_) > 0) {
        nodata_borders_ = borders([&](std::size_t i) { return read(i).channels(); });
      }
      borders_ = borders([&](std::size_t i) { return read_traced(i); });
    }
    Scratch<std::byte> cells;
    Scratch<std::uint8_t> valid;
    Coverage total;
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      const Ground ground = read_traced(i);
      const Shape shape = windows_[i].shape;
      const Output output{cells.claim(shape.cells() * ground.codec.bytes),
                          valid.claim(shape.cells())};
      const Coverage coverage =
          finish_ground(ground, borders_.empty() ? nullptr : &borders_[i], output, run_);
      total = {total.with_data + coverage.with_data, total.reached + coverage.reached};
      write(windows_[i], ground.grid, {output.cells, shape, grid_.encoding, 0, {output.valid}});
    }
    return total;
  }

 private:
  [[nodiscard]] std::uint64_t visits() const {
    const std::uint64_t tracing = tracing_visits(task_);
    if (windows_.size() == 1) return 2 + tracing;
    return tracing == 0 ? 3 : 4 + 2 * tracing;
  }

  Ground read(std::size_t i) {
    const Window& window = windows_[i];
    Tile tile{window.origin, buffer_.read(window)};
    if (const auto* sources = std::get_if<Sources>(&task_.water)) {
      tile.sources = mask_from(sources->mask, grid_.shape.columns, window.origin);
      if (grid_.read_sources) {
        grid_.read_sources(window, source_mask_.claim(window.shape.cells()));
        tile.sources = {source_mask_.data()};
      }
    }
    return {task_, tile};
  }

  Ground read_traced(std::size_t i) {
    Ground ground = read(i);
    trace_outer_voids(ground, nodata_borders_.empty() ? nullptr : &nodata_borders_[i], run_);
    return ground;
  }

  /// One pass over the grid, which gives the levels round every window.
  std::vector<Levels> borders(const std::function<Ground(std::size_t)>& ground_of) {
    std::vector<Outline> outlines(windows_.size());
    for (std::size_t i = 0; i < windows_.size(); ++i) outlines[i] = outline_of(ground_of(i), run_);
    Junction junction;
    junction.join(outlines, grid_.shape, task_.neighbors == Neighbors::eight);
    outlines.clear();
    std::vector<Levels> levels(windows_.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
      levels[i] = junction.levels_of(i, ocean_levels());
    }
    return levels;
  }

  const GridReader& grid_;
  const Task& task_;
  std::vector<Window> windows_;
  Run run_;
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
  Appetite appetite{WindowBuffer::bytes_per_cell(grid) + output + kWorkPerCell};
  if (const auto* sources = std::get_if<Sources>(&task.water)) {
    for (const Cell cell : sources->cells) require_inside(grid.shape, cell, "the source");
    appetite.per_cell += grid.read_sources ? 1 : 0;
    appetite.fixed = kBytesPerSource * static_cast<double>(sources->cells.size());
  }
  const WindowPlan plan = plan_windows(grid.shape, appetite, memory, control);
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
  return solve_streamed(grid, memory, write, {grid.shape, outlets, neighbors}, control);
}

}  // namespace quintet::terrain
