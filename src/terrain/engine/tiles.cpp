#include "quintet/terrain/tiles.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/serialization.hpp"
#include "terrain/engine/tile_tree.hpp"

namespace quintet::terrain {
namespace {

/// Rectangles tile their bounds exactly when their areas add up to it, and every corner but the
/// four outer ones is shared by an even number of them.
void require_tiling(std::span<const SpillGraph> parts) {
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
  for (const SpillGraph& part : parts) {
    if (part.window.shape.cells() > uncovered) throw InputError("the summaries overlap");
    uncovered -= part.window.shape.cells();
    toggle_corners(part.window);
  }
  if (uncovered > 0 || !odd_corners.empty()) {
    throw InputError("the summaries do not make up a rectangle: they leave a gap");
  }
}

/// Unpacks summaries, checks that they belong together, and joins them.
struct Group {
  explicit Group(std::span<const Summary> summaries) {
    if (summaries.empty()) throw InputError("there are no summaries to join");
    for (const Summary& summary : summaries) {
      const TaskSignature first = signature;
      parts.push_back(unpack(summary, signature));
      if (parts.size() > 1 && signature != first) {
        throw InputError("the summaries come from different tasks or cell types");
      }
    }
    require_tiling(parts);
    joined = join.join(parts, signature.whole, signature.diagonals != 0);
  }

  TaskSignature signature;
  std::vector<SpillGraph> parts;
  SpillGraphJoin join;
  SpillGraph joined;
};

Window window_of(const Tile& tile) { return {tile.origin, tile.grid.shape()}; }

Subgrid traced_subgrid(const Task& task, const Tile& tile, ProgressMeter& progress) {
  Subgrid subgrid(task, tile);
  if (subgrid.nodata_role != NodataRole::outer_sea) return subgrid;
  if (tile.nodata_border == nullptr) {
    throw InputError("outer-nodata outlets need each tile's border from summarize_nodata");
  }
  const Levels levels =
      unpack(*tile.nodata_border, signature_of(subgrid.nodata_only()), window_of(tile));
  trace_outer_nodata(subgrid, &levels, progress);
  return subgrid;
}

}  // namespace

Summary summarize(const Task& task, const Tile& tile, const Control& control) {
  ProgressMeter progress(control, "summarizing",
                         (1 + tracing_visits(task)) * tile.grid.shape().cells());
  const Subgrid subgrid = traced_subgrid(task, tile, progress);
  return pack(signature_of(subgrid), spill_graph_of(subgrid, progress));
}

Summary summarize_nodata(const Task& task, const Tile& tile, const Control& control) {
  ProgressMeter progress(control, "summarizing", tile.grid.shape().cells());
  const Subgrid subgrid = Subgrid(task, tile).nodata_only();
  return pack(signature_of(subgrid), spill_graph_of(subgrid, progress));
}

Summary join(std::span<const Summary> parts) {
  const Group group(parts);
  return pack(group.signature, group.joined);
}

std::vector<Border> spread(std::span<const Summary> parts, const Border* joined) {
  const Group group(parts);
  if (joined == nullptr && group.joined.window.shape != group.signature.whole) {
    throw InputError("summaries that do not cover the whole grid need the border of their join");
  }
  const Levels levels =
      joined == nullptr ? ocean_levels() : unpack(*joined, group.signature, group.joined.window);
  if (levels.size() != group.joined.terminal_count) {
    throw InputError("the border was not made from these summaries");
  }
  std::vector<Border> borders(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    borders[i] = pack(group.signature, group.parts[i].window, group.join.levels_of(i, levels));
  }
  return borders;
}

Coverage finish(const Task& task, const Tile& tile, const Border& border, Output levels,
                const Control& control) {
  require_output(tile.grid, levels);
  ProgressMeter progress(control, name_of(task),
                         (2 + tracing_visits(task)) * tile.grid.shape().cells());
  const Subgrid subgrid = traced_subgrid(task, tile, progress);
  const Levels terminals = unpack(border, signature_of(subgrid), window_of(tile));
  return flood_subgrid(subgrid, &terminals, levels, progress);
}

}  // namespace quintet::terrain
