#include "terrain/engine/drainage/watersheds.hpp"

#include <algorithm>
#include <utility>

#include "terrain/engine/drainage/first_mark.hpp"

namespace quintet::terrain {
namespace {

using BasinTile = MarkedTile<std::uint32_t>;
using BasinMarks = std::vector<Stop<std::uint32_t>>;

constexpr std::uint32_t kNoBasin = 0;
constexpr std::uint32_t kUnnumberedBasin = 1;

BasinMarks ends_of_ways(const TileWays& ways) {
  BasinMarks ends;
  for (std::uint64_t row = 0; row < ways.tile().shape.rows; ++row) {
    for (Offset cell = offset_at(row, 0); cell < offset_at(row, ways.tile().shape.columns);
         ++cell) {
      if (ways.codes()[cell] == kFlowEnds) ends.push_back({cell, kUnnumberedBasin});
    }
  }
  return ends;
}

/// Of several gauges on one cell, only the first is kept.
BasinMarks gauge_marks(std::span<const TiledCells::Entry> gauges) {
  BasinMarks marks;
  for (const auto& [index, place] : gauges) {
    marks.push_back({offset_at(place / kTileSide, place % kTileSide), index + 1});
  }
  std::ranges::sort(marks, {}, [](const auto& mark) { return std::pair{mark.cell, mark.value}; });
  marks.erase(std::ranges::unique(marks, {}, &Stop<std::uint32_t>::cell).begin(), marks.end());
  return marks;
}

/// Adds to `rim` those of `marks` that no way from the rim leads to.
void add_inner_marks(const BasinMarks& marks, TileRim<std::uint32_t>& rim) {
  std::vector<Offset> listed;
  for (const auto& stop : rim.stops) {
    if (stop.value != kNoBasin) listed.push_back(stop.cell);
  }
  std::ranges::sort(listed);
  rim.stops.reserve(rim.stops.size() + marks.size() - listed.size());
  for (const auto& mark : marks) {
    if (!std::ranges::binary_search(listed, mark.cell)) rim.stops.push_back(mark);
  }
}

}  // namespace

void summarize_basins(const FlowPart& part, std::span<const Cell> gauges, WatershedGraph& graph,
                      ProgressMeter& progress) {
  for (const Cell gauge : gauges) {
    require_inside(part.whole, gauge, "the gauge");
    if (contains(part.window, gauge) && part.plane()[gauge] == kFlowNoData) {
      throw InputError(no_data_message(gauge, "the gauge"));
    }
  }
  const Tiling tiling(part.whole);
  const Tiling local(part.window.shape);
  const TiledCells tiled(gauges, part.window, tile_side());
  const auto work = [&](BasinTile& worker, std::size_t tile) {
    worker.load(part, tiling[tile]);
    const std::size_t local_tile = local.tile_of(relative_to(part.window, tiling[tile].origin));
    const BasinMarks marks =
        gauges.empty() ? ends_of_ways(worker.ways()) : gauge_marks(tiled.in_tile(local_tile));
    for (const auto& mark : marks) worker.mark(mark);
    graph[tile] = worker.rim();
    add_inner_marks(marks, graph[tile]);
  };
  tiling.for_each_in<BasinTile>(part.window, progress, work, tiling, kNoBasin);
}

std::uint32_t number_basins(const Tiling& tiling, WatershedGraph& graph) {
  std::uint32_t count = 0;
  std::vector<std::pair<std::uint64_t, std::uint32_t*>> ends;
  for (std::size_t first = 0; first < graph.size(); first += tiling.tiles_across()) {
    ends.clear();
    for (std::size_t tile = first; tile < first + tiling.tiles_across(); ++tile) {
      for (auto& [cell, label] : graph[tile].stops) {
        if (label == kNoBasin) continue;
        ends.emplace_back(index_in({{}, tiling.whole()}, cell_at(tiling[tile], cell)), &label);
      }
    }
    if (ends.size() > UINT32_MAX - count) throw LimitError("there are over 2^32 - 1 watersheds");
    std::ranges::sort(ends);
    for (const auto& [index, label] : ends) *label = ++count;
  }
  return count;
}

void label_basins(const FlowPart& part, const WatershedGraph& graph, std::uint32_t* labels,
                  ProgressMeter& progress) {
  const Tiling tiling(part.whole);
  const auto work = [&](BasinTile& worker, std::size_t tile) {
    worker.load(part, tiling[tile]);
    store_tile(worker.spread(graph[tile].stops), tiling[tile], {labels, part.window});
  };
  tiling.for_each_in<BasinTile>(part.window, progress, work, tiling, kNoBasin);
}

std::uint32_t label_watersheds(FlowStore& flow, std::span<const Cell> gauges,
                               const TakeWindow<std::uint32_t>& take, const Control& control) {
  const Tiling tiling(flow.whole());
  ProgressMeter progress(control, "labelling watersheds", 2 * flow.whole().cells());
  WatershedGraph graph(tiling.size());
  for (const Window& window : flow.windows()) {
    summarize_basins(flow.read(window), gauges, graph, progress);
  }
  const std::uint32_t count =
      gauges.empty() ? number_basins(tiling, graph) : static_cast<std::uint32_t>(gauges.size());
  resolve_marks(tiling, graph);
  Scratch<std::uint32_t> labels;
  for (const Window& window : flow.windows()) {
    label_basins(flow.read(window), graph, labels.claim(window.shape.cells()), progress);
    take(window, {labels.data(), window.shape.cells()});
  }
  return count;
}

}  // namespace quintet::terrain
