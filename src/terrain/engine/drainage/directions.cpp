#include "terrain/engine/drainage/directions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <vector>

#include "terrain/engine/drainage/filled_windows.hpp"
#include "terrain/engine/drainage/flat_graph.hpp"
#include "terrain/engine/drainage/real_heights.hpp"

namespace quintet::terrain {
namespace {

/// Drains a tile's terminals by their exits, and turns the states of its cells into codes.
void finish_tile(FlowTile& flow, const Window& tile, std::span<const LevelExit> exits,
                 Plane<std::uint8_t> plane) {
  static constexpr auto kCodes = [] {
    std::array<std::uint8_t, kHaloCell> codes{};
    for (std::size_t state = 0; state < kUndrained; ++state) {
      codes[state] = kStepCodes[state % kStepCount];
    }
    codes[kNoDataCell] = kFlowNoData;
    return codes;
  }();
  const auto [rows, columns] = tile.shape;
  std::vector<Offset> undrained;
  for (std::uint64_t row = 0; row < rows; ++row) {
    std::uint8_t* states = &flow[offset_at(row, 0)];
    std::memcpy(states, plane.row_of(tile, row), columns);
    if (std::memchr(states, kUndrained, columns) == nullptr) continue;
    for (std::uint64_t column = 0; column < columns; ++column) {
      if (states[column] == kUndrained) undrained.push_back(offset_at(row, column));
    }
  }
  flow.close_halo(tile.shape);
  std::vector<LevelExit> level_exits;
  for (const auto& exit : exits) flow.carve(exit.cell, exit.step, level_exits);
  if (!level_exits.empty()) {
    flow.measure_banks(undrained, {});
    flow.route(level_exits);
  }
  for (std::uint64_t row = 0; row < rows; ++row) {
    const std::uint8_t* states = &flow[offset_at(row, 0)];
    std::transform(states, states + columns, plane.row_of(tile, row),
                   [](std::uint8_t state) { return kCodes[state]; });
  }
}

template <class Real>
void route_all(const DrainTask& task, FlowStore& store, FlatGraph<Real>& graph,
               ProgressMeter& progress) {
  const auto add = [&](std::size_t tile, FlatSummary<Real> summary) {
    graph.add(tile, std::move(summary));
    const std::uint64_t unmet =
        graph.search_bytes() - std::min(graph.search_bytes(), task.search_bytes);
    if (graph.bytes() + unmet <= task.flat_bytes) return;
    throw LimitError(fmt::format("the flats of this grid need more than the {} MiB that are left",
                                 (task.flat_bytes + task.search_bytes) >> 20));
  };
  FilledWindows filled(task.fill, task.heights, task.read_sinks, task.window, progress);
  for (std::size_t i = 0; i < filled.windows().size(); ++i) {
    FilledPart part = filled.fill(i);
    part.sizes = task.sizes;
    if (task.watch) task.watch(part);
    store.edit(part.window, FlowStore::OldBytes::dropped,
               [&](Plane<std::uint8_t> states) { route_part<Real>(part, states, progress, add); });
  }
}

}  // namespace

template <class Real>
void route_part(const FilledPart& part, Plane<std::uint8_t> states, ProgressMeter& progress,
                const std::function<void(std::size_t, FlatSummary<Real>)>& take) {
  const Tiling tiling(part.whole);
  std::mutex taking;
  const auto route = [&](TileRouter<Real>& router, std::size_t tile) {
    FlatSummary<Real> summary = router.route(tile, states);
    const std::scoped_lock lock(taking);
    take(tile, std::move(summary));
  };
  tiling.for_each_in<TileRouter<Real>>(part.window, progress, route, part, tiling);
}

template void route_part(const FilledPart&, Plane<std::uint8_t>, ProgressMeter&,
                         const std::function<void(std::size_t, FlatSummary<float>)>&);
template void route_part(const FilledPart&, Plane<std::uint8_t>, ProgressMeter&,
                         const std::function<void(std::size_t, FlatSummary<double>)>&);
template void route_part(const FilledPart&, Plane<std::uint8_t>, ProgressMeter&,
                         const std::function<void(std::size_t, FlatSummary<long double>)>&);

void finish_part(const Tiling& tiling, const Window& window,
                 std::span<const std::vector<LevelExit>> exits, Plane<std::uint8_t> states,
                 ProgressMeter& progress, Neighbors neighbors) {
  const auto finish = [&](FlowTile& flow, std::size_t tile) {
    finish_tile(flow, tiling[tile], exits[tile], states);
  };
  tiling.for_each_in<FlowTile>(window, progress, finish, tiling, neighbors);
}

void route_windows(const DrainTask& task, FlowStore& store, const Control& control) {
  const Tiling tiling(task.fill.shape);
  require_sizes(task.sizes, tiling.whole());
  const std::uint64_t visits = FilledWindows::visits(task.fill, task.window) + 2;
  ProgressMeter progress(control, "draining", visits * tiling.whole().cells());
  const auto exits = with_real_for(task.type, [&]<class Real>(Real) {
    FlatGraph<Real> graph(tiling);
    route_all(task, store, graph, progress);
    return graph.solve();
  });
  for (const Window& window : store.windows()) {
    store.edit(window, FlowStore::OldBytes::kept, [&](Plane<std::uint8_t> states) {
      finish_part(tiling, window, exits, states, progress, task.fill.neighbors);
    });
  }
}

}  // namespace quintet::terrain
