#include "terrain/engine/drainage/accumulation.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "terrain/engine/drainage/tile_ways.hpp"

namespace quintet::terrain {
namespace {

/// Sums one tile at a time in topological order. The halo catches the water that leaves.
template <class Sum>
class TileAccumulator {
 public:
  explicit TileAccumulator(const Tiling& tiling) : ways_(tiling), sums_(tiling.array_size()) {}

  void sum(const FlowPart& part, const Window& tile, const Sum* weights,
           std::span<const Stop<Sum>> inflows) {
    ways_.load(part, tile);
    if constexpr (std::is_integral_v<Sum>) {
      std::ranges::fill(sums_, 1);
    } else {
      load_tile(Plane<const Sum>{weights, part.window}, tile, sums_.data());
    }
    for_each_halo_cell(tile.shape, [&](Offset cell) { sums_[cell] = 0; });
    for (const Stop<Sum>& inflow : inflows) sums_[inflow.cell] += inflow.value;
    Sum* sums = sums_.data();
    ways_.go_downstream([sums](Offset cell, Offset receiver) { sums[receiver] += sums[cell]; });
  }

  TileRim<Sum> rim() {
    return ways_.follow_rim<Sum>([&](Offset cell) { return sums_[cell]; });
  }

  void store(Plane<Sum> values) const {
    const Window& tile = ways_.tile();
    store_tile(sums_.data(), tile, values);
    for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
      const std::uint8_t* codes = ways_.codes() + offset_at(row, 0);
      if (std::memchr(codes, kFlowNoData, tile.shape.columns) == nullptr) continue;
      Sum* sums = values.row_of(tile, row);
      for (std::size_t i = 0; i < tile.shape.columns; ++i) {
        if (codes[i] == kFlowNoData) sums[i] = 0;
      }
    }
  }

 private:
  TileWays ways_;
  std::vector<Sum> sums_;
};

}  // namespace

template <class Sum>
void RimSums<Sum>::summarize(const FlowPart& part, const Sum* weights, RimGraph<Sum>& graph,
                             ProgressMeter& progress) {
  const Tiling tiling(part.whole);
  const auto work = [&](TileAccumulator<Sum>& worker, std::size_t tile) {
    worker.sum(part, tiling[tile], weights, {});
    graph[tile] = worker.rim();
  };
  tiling.for_each_in<TileAccumulator<Sum>>(part.window, progress, work, tiling);
}

template <class Sum>
void RimSums<Sum>::settle(const Tiling& tiling, RimGraph<Sum>& graph) {
  constexpr std::uint16_t kDone = UINT16_MAX;
  StopMarks<std::uint16_t> waiting(graph);
  const auto stop_at = [&](StopId id) -> Stop<Sum>& { return graph[id.tile].stops[id.index]; };
  for_each_stop(graph, [&](StopId stop) {
    if (const auto next = next_stop(tiling, graph, stop)) ++waiting[*next];
  });
  for_each_stop(graph, [&](StopId stop) {
    while (waiting[stop] == 0) {
      waiting[stop] = kDone;
      const auto next = next_stop(tiling, graph, stop);
      if (!next) break;
      stop_at(*next).value += stop_at(stop).value;
      --waiting[stop = *next];
    }
  });
  for_each_stop(graph, [&](StopId stop) {
    if (waiting[stop] != kDone) throw_loop_through(cell_at(tiling[stop.tile], stop_at(stop).cell));
  });
}

template <class Sum>
auto RimSums<Sum>::inflows(const Tiling& tiling, const RimGraph<Sum>& graph, std::size_t tile)
    -> Inflows {
  const Window window = tiling[tile];
  Inflows found;
  for (const std::size_t near : tiling.tiles_around(tile)) {
    if (near == tile) continue;
    const Window other = tiling[near];
    for (const Stop<Sum>& stop : graph[near].stops) {
      const Cell cell = cell_at(other, stop.cell);
      if (contains(window, cell)) found.push_back({offset_in(window, cell), stop.value});
    }
  }
  return found;
}

template <class Sum>
void RimSums<Sum>::finish(const FlowPart& part,
                          const std::function<Inflows(std::size_t)>& inflows_of, Sum* values,
                          ProgressMeter& progress) {
  const Tiling tiling(part.whole);
  prefer_huge_pages(values, part.window.shape.cells() * sizeof(Sum));
  const auto work = [&](TileAccumulator<Sum>& worker, std::size_t tile) {
    worker.sum(part, tiling[tile], values, inflows_of(tile));
    worker.store({values, part.window});
  };
  tiling.for_each_in<TileAccumulator<Sum>>(part.window, progress, work, tiling);
}

template <class Sum>
Accumulation<Sum>::Accumulation(FlowStore& flow, FillWindow<Sum> weights, const Control& control)
    : flow_(flow), weights_(std::move(weights)), tiling_(flow.whole()), graph_(tiling_.size()) {
  ProgressMeter progress(control, "joining rims", flow.whole().cells());
  Scratch<Sum> values;
  for (const Window& window : flow.windows()) {
    if (weights_) weights_(window, values.claim(window.shape.cells()));
    RimSums<Sum>::summarize(flow.read(window), values.data(), graph_, progress);
  }
  RimSums<Sum>::settle(tiling_, graph_);
}

template <class Sum>
void Accumulation<Sum>::read(const Window& window, Sum* sums, ProgressMeter& progress) const {
  if (weights_) weights_(window, sums);
  const auto inflows_of = [&](std::size_t tile) {
    return RimSums<Sum>::inflows(tiling_, graph_, tile);
  };
  RimSums<Sum>::finish(flow_.read(window), inflows_of, sums, progress);
}

template struct RimSums<std::uint64_t>;
template struct RimSums<double>;
template class Accumulation<std::uint64_t>;
template class Accumulation<double>;

}  // namespace quintet::terrain
