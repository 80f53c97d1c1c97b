#include "quintet/terrain/tiles.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/pyramid.hpp"
#include "terrain/engine/wire.hpp"

namespace quintet::terrain {
namespace {

/// Rectangles tile their bounds exactly when their areas add up to it, and every corner but the
/// four outer ones is shared by an even number of them.
void require_tiling(std::span<const Outline> parts) {
  std::set<std::pair<std::uint64_t, std::uint64_t>> odd_corners;
  const auto toggle_corners = [&](const Window& window) {
    for (const auto row : {window.origin.row, end_row(window)}) {
      for (const auto column : {window.origin.column, end_column(window)}) {
        if (odd_corners.erase({row, column}) == 0) odd_corners.emplace(row, column);
      }
    }
  };
  const Window bounds = bounds_of(parts);
  toggle_corners(bounds);
  std::uint64_t uncovered = bounds.shape.cells();
  for (const Outline& part : parts) {
    if (part.window.shape.cells() > uncovered) throw InputError("the summaries overlap");
    uncovered -= part.window.shape.cells();
    toggle_corners(part.window);
  }
  if (uncovered > 0 || !odd_corners.empty()) {
    throw InputError("the summaries do not make up a rectangle: they leave a gap");
  }
}

/// Some summaries, unpacked and joined.
struct Group {
  explicit Group(std::span<const Summary> summaries) {
    if (summaries.empty()) throw InputError("there are no summaries to join");
    for (const Summary& summary : summaries) {
      const Stamp first = stamp;
      parts.push_back(unpack(summary, stamp));
      if (parts.size() > 1 && stamp != first) {
        throw InputError("the summaries come from different tasks or cell types");
      }
    }
    require_tiling(parts);
    joined = junction.join(parts, stamp.whole, stamp.corners != 0);
  }

  Stamp stamp;
  std::vector<Outline> parts;
  Junction junction;
  Outline joined;
};

Window window_of(const Tile& tile) { return {tile.origin, tile.grid.shape()}; }

Ground traced_ground(const Task& task, const Tile& tile, Run& run) {
  Ground ground(task, tile);
  if (ground.voids != Voids::outer_sea) return ground;
  if (tile.nodata_border == nullptr) {
    throw InputError("outer-nodata outlets need each tile's border from summarize_nodata");
  }
  const Levels levels = unpack(*tile.nodata_border, stamp_of(ground.channels()), window_of(tile));
  trace_outer_voids(ground, &levels, run);
  return ground;
}

}  // namespace

Summary summarize(const Task& task, const Tile& tile, const Control& control) {
  Run run(control, "summarizing", (1 + tracing_visits(task)) * tile.grid.shape().cells());
  const Ground ground = traced_ground(task, tile, run);
  return pack(stamp_of(ground), outline_of(ground, run));
}

Summary summarize_nodata(const Task& task, const Tile& tile, const Control& control) {
  Run run(control, "summarizing", tile.grid.shape().cells());
  const Ground ground = Ground(task, tile).channels();
  return pack(stamp_of(ground), outline_of(ground, run));
}

Summary join(std::span<const Summary> parts) {
  const Group group(parts);
  return pack(group.stamp, group.joined);
}

std::vector<Border> spread(std::span<const Summary> parts, const Border* joined) {
  const Group group(parts);
  if (joined == nullptr && group.joined.window.shape != group.stamp.whole) {
    throw InputError("summaries that do not cover the whole grid need the border of their join");
  }
  const Levels levels =
      joined == nullptr ? ocean_levels() : unpack(*joined, group.stamp, group.joined.window);
  if (levels.size() != group.joined.terminal_count) {
    throw InputError("the border was not made from these summaries");
  }
  std::vector<Border> borders(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    borders[i] = pack(group.stamp, group.parts[i].window, group.junction.levels_of(i, levels));
  }
  return borders;
}

Coverage finish(const Task& task, const Tile& tile, const Border& border, Output levels,
                const Control& control) {
  require_output(tile.grid, levels);
  Run run(control, name_of(task), (2 + tracing_visits(task)) * tile.grid.shape().cells());
  const Ground ground = traced_ground(task, tile, run);
  const Levels terminals = unpack(border, stamp_of(ground), window_of(tile));
  return finish_ground(ground, &terminals, levels, run);
}

}  // namespace quintet::terrain
