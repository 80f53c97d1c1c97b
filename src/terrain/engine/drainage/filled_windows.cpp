#include "terrain/engine/drainage/filled_windows.hpp"

#include <cstring>
#include <utility>

namespace quintet::terrain {

FilledWindows::FilledWindows(Task task, ViewWindow heights, FillWindow<std::uint8_t> read_sinks,
                             Shape window, ProgressMeter& progress)
    : task_(std::move(task)),
      heights_(std::move(heights)),
      read_sinks_(std::move(read_sinks)),
      step_(window),
      windows_(cut({{}, task_.shape}, window)),
      progress_(progress) {
  if (const MaskView mask = mask_from(task_.sinks.mask, task_.shape.columns, {});
      !read_sinks_ && mask.bytes != nullptr) {
    read_sinks_ = from_array(mask.bytes, mask.stride);
  }
  if (windows_.size() == 1) return;
  if (tracing_visits(task_) > 0) {
    nodata_rims_ = find_rims(
        [&](std::size_t i) { return subgrid_of(i, heights_(windows_[i])).nodata_only(); });
  }
  rims_ = find_rims([&](std::size_t i) { return traced_subgrid_of(i, heights_(windows_[i])); });
}

std::uint64_t FilledWindows::visits(const Task& task, Shape window) {
  const std::uint64_t tracing = tracing_visits(task);
  if (window.rows >= task.shape.rows && window.columns >= task.shape.columns) return 2 + tracing;
  return tracing == 0 ? 3 : 4 + 2 * tracing;
}

FilledPart FilledWindows::fill(std::size_t window) {
  const Window& inner = windows_[window];
  const Window covered = with_halo(inner, task_.shape);
  const GridView heights = heights_(covered);
  const Subgrid subgrid =
      traced_subgrid_of(window, heights.part({relative_to(covered, inner.origin), inner.shape}));
  return {.whole = task_.shape,
          .window = inner,
          .heights = heights,
          .levels = flood_with_halo(window, subgrid, heights),
          .nodata_is_sea = subgrid.nodata_role == NodataRole::sea,
          .sinks = mark_sinks(window, subgrid, heights),
          .neighbors = task_.neighbors};
}

Subgrid FilledWindows::subgrid_of(std::size_t window, const GridView& heights) {
  Tile tile{windows_[window].origin, heights};
  if (read_sinks_) {
    read_sinks_(windows_[window], given_sinks_.claim(heights.shape().cells()));
    tile.sources = {given_sinks_.data()};
  }
  return {task_, tile};
}

Subgrid FilledWindows::traced_subgrid_of(std::size_t window, const GridView& heights) {
  Subgrid subgrid = subgrid_of(window, heights);
  trace_outer_nodata(subgrid, nodata_rims_.empty() ? nullptr : &nodata_rims_[window].terminals,
                     progress_);
  return subgrid;
}

std::vector<FilledWindows::Rim> FilledWindows::find_rims(
    const std::function<Subgrid(std::size_t)>& subgrid_of) {
  std::vector<SpillGraph> spill_graphs(windows_.size());
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    spill_graphs[i] = spill_graph_of(subgrid_of(i), progress_);
  }
  SpillGraphJoin join;
  join.join(spill_graphs, task_.shape, task_.neighbors == Neighbors::eight);
  std::vector<Rim> rims(windows_.size());
  for (std::size_t i = 0; i < rims.size(); ++i) {
    const SpillGraph spill_graph = std::move(spill_graphs[i]);
    rims[i].terminals = join.levels_of(i, ocean_levels());
    for (const Side side : kSides) {
      rims[i].sides[side].reserve(spill_graph.sides[side].size());
      for (const RimCell& cell : spill_graph.sides[side]) {
        rims[i].sides[side].push_back(level_from(rims[i].terminals, cell.terminal, cell.key));
      }
    }
  }
  return rims;
}

/// Calls `visit` with each cell of a window's halo, counted from the halo's corner, and its level.
template <class Visit>
void FilledWindows::for_each_halo_level(const Window& window, Visit visit) const {
  const Window covered = with_halo(window, task_.shape);
  const auto take = [&](Cell cell, Side facing) {
    if (!contains(covered, cell)) return;
    const std::size_t owner =
        cell.row / step_.rows * divide_up(task_.shape.columns, step_.columns) +
        cell.column / step_.columns;
    const Cell local = relative_to(windows_[owner], cell);
    visit(relative_to(covered, cell),
          rims_[owner].sides[facing][is_horizontal(facing) ? local.column : local.row]);
  };
  for (std::uint64_t column = covered.origin.column; column < end_column(covered); ++column) {
    take({window.origin.row - 1, column}, kBottom);
    take({end_row(window), column}, kTop);
  }
  for (std::uint64_t row = window.origin.row; row < end_row(window); ++row) {
    take({row, window.origin.column - 1}, kRight);
    take({row, end_column(window)}, kLeft);
  }
}

GridView FilledWindows::flood_with_halo(std::size_t window, const Subgrid& subgrid,
                                        const GridView& heights) {
  const Window& inner = windows_[window];
  const Window covered = with_halo(inner, task_.shape);
  const std::size_t bytes = subgrid.codec.bytes;
  std::byte* const levels = levels_.claim(covered.shape.cells() * bytes);
  std::byte* const first = levels + index_in(covered, inner.origin) * bytes;
  flood_subgrid(subgrid, rims_.empty() ? nullptr : &rims_[window].terminals, {first}, progress_);
  if (covered.shape.columns != inner.shape.columns) {
    // The rows were written with no gaps, and now move apart to make room for the halo.
    for (std::uint64_t row = inner.shape.rows; row-- > 1;) {
      std::memmove(first + row * covered.shape.columns * bytes,
                   first + row * inner.shape.columns * bytes, inner.shape.columns * bytes);
    }
  }
  for_each_halo_level(inner, [&](Cell cell, const Level& level) {
    std::byte* const target = levels + (cell.row * covered.shape.columns + cell.column) * bytes;
    std::memcpy(target, address_of(heights, cell), bytes);
    if (!level.reached || !heights.at(cell)) return;
    std::visit([&](auto value) { std::memcpy(target, &value, sizeof value); },
               subgrid.codec.height_of(level.key));
  });
  return {levels, covered.shape, heights.encoding(), 0, heights.valid()};
}

MaskView FilledWindows::mark_sinks(std::size_t window, const Subgrid& subgrid,
                                   const GridView& heights) {
  const bool has_outer_sea = subgrid.nodata_role == NodataRole::outer_sea;
  if (!has_outer_sea && !read_sinks_ && task_.sinks.cells.empty()) return {};
  const Window& inner = windows_[window];
  const Window covered = with_halo(inner, task_.shape);
  sinks_.assign(covered.shape.cells(), 0);
  const Plane<std::uint8_t> sinks{sinks_.data(), covered};
  for (const Cell cell : task_.sinks.cells) {
    if (contains(inner, cell)) sinks[cell] = 1;
  }
  for (std::uint64_t row = 0; read_sinks_ && row < inner.shape.rows; ++row) {
    const std::uint8_t* given = &given_sinks_[row * inner.shape.columns];
    for (std::uint64_t i = 0; i < inner.shape.columns; ++i) {
      if (given[i] != 0 && subgrid.grid.at({row, i})) sinks.row_of(inner, row)[i] = 1;
    }
  }
  if (!has_outer_sea) return {sinks_.data()};

  for (const Window& tile : cut(inner, {subgrid.side, subgrid.side})) {
    auto is_sea =
        subgrid.outer_nodata[subgrid.index_of({relative_to(inner, tile.origin), {}})].begin();
    for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
      std::uint8_t* const line = sinks.row_of(tile, row);
      for (std::uint64_t i = 0; i < tile.shape.columns; ++i) line[i] = *is_sea++ ? 1 : line[i];
    }
  }
  for_each_halo_level(inner, [&](Cell cell, const Level& level) {
    // Water reaches a cell with no data only if that is sea.
    if (level.reached && !heights.at(cell))
      sinks_[cell.row * covered.shape.columns + cell.column] = 1;
  });
  return {sinks_.data()};
}

}  // namespace quintet::terrain
