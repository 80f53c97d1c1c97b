// The public functions of terrain/drain.hpp.

#include "quintet/terrain/drain.hpp"

#include "terrain/engine/drainage/accumulation.hpp"
#include "terrain/engine/drainage/directions.hpp"
#include "terrain/engine/drainage/drain_plan.hpp"
#include "terrain/engine/drainage/gauge_snap.hpp"
#include "terrain/engine/drainage/hand.hpp"
#include "terrain/engine/drainage/planned_grid.hpp"
#include "terrain/engine/drainage/stream_network.hpp"
#include "terrain/engine/drainage/watersheds.hpp"

namespace quintet::terrain {
namespace {

FlowPart whole_of(const FlowView& flow) {
  require_one_a_cell(flow.codes.size(), flow.shape, "directions");
  return {flow.shape, {{}, flow.shape}, flow.codes};
}

template <class Sum>
void accumulate_whole(const FlowView& flow, std::span<Sum> values, const Control& control) {
  const FlowPart part = whole_of(flow);
  require_one_a_cell(values.size(), flow.shape, "sums");
  ProgressMeter progress(control, "accumulating", 2 * flow.shape.cells());
  const Tiling tiling(flow.shape);
  RimGraph<Sum> graph(tiling.size());
  RimSums<Sum>::summarize(part, values.data(), graph, progress);
  RimSums<Sum>::settle(tiling, graph);
  RimSums<Sum>::finish(
      part, [&](std::size_t tile) { return RimSums<Sum>::inflows(tiling, graph, tile); },
      values.data(), progress);
}

/// A gauge or a stream would hide a loop that runs through it, but an accumulation finds any.
FlowStore store_without_loops(const FlowView& flow, const Control& control) {
  FlowStore store(flow, control);
  const Accumulation<std::uint64_t> counts(store, nullptr, control);
  return store;
}

}  // namespace

void drain(const GridView& grid, std::span<std::uint8_t> directions,
           std::span<const CellSize> sizes, Outlets outlets, const Control& control) {
  drain(grid, directions, sizes, outlets, Sources{}, control);
}

void drain(const GridView& grid, std::span<std::uint8_t> directions,
           std::span<const CellSize> sizes, Outlets outlets, const Sources& sinks,
           const Control& control) {
  const Shape shape = grid.shape();
  require_one_a_cell(directions.size(), shape, "directions");
  require_apart(grid, std::as_bytes(directions));
  prefer_huge_pages(directions.data(), directions.size());
  FlowStore store(shape, shape, directions.data());
  const CellType type = grid.encoding().type;
  route_windows({.fill = {shape, outlets, Neighbors::eight, sinks},
                 .type = type,
                 .heights = from_view(grid),
                 .read_sinks = nullptr,
                 .sizes = sizes,
                 .window = filling_window_of(shape, type, control)},
                store, control);
}

void drain(const GridReader& grid, std::uint64_t memory, const DirectionWriter& write,
           std::span<const CellSize> sizes, Outlets outlets, const Sources& sinks,
           const Control& control) {
  PlannedGrid planned(grid, 0, memory, control);
  FlowStore store = planned.drain(sizes, outlets, sinks);
  Scratch<std::uint8_t> codes;
  for (const Window& window : store.windows()) {
    store.copy(window, codes.claim(window.shape.cells()));
    write(window, {codes.data(), window.shape.cells()});
  }
}

void accumulate_cells(const FlowView& flow, std::span<std::uint64_t> counts,
                      const Control& control) {
  accumulate_whole(flow, counts, control);
}

void accumulate_weights(const FlowView& flow, std::span<double> weights, const Control& control) {
  accumulate_whole(flow, weights, control);
}

std::uint32_t watersheds(const FlowView& flow, std::span<const Cell> gauges,
                         std::span<std::uint32_t> labels, const Control& control) {
  require_one_a_cell(labels.size(), flow.shape, "labels");
  FlowStore store = gauges.empty() ? FlowStore(flow, control) : store_without_loops(flow, control);
  return label_watersheds(store, gauges, into_array(labels.data(), flow.shape.columns), control);
}

void strahler_orders(const FlowView& flow, std::span<const std::uint8_t> streams,
                     std::span<std::uint8_t> orders, const Control& control) {
  require_one_a_cell(streams.size(), flow.shape, "stream flags");
  require_one_a_cell(orders.size(), flow.shape, "orders");
  const FlowPart part = store_without_loops(flow, control).read({{}, flow.shape});
  ProgressMeter progress(control, "tracing streams", flow.shape.cells());
  StreamNetwork network(flow.shape);
  network.add(part, streams.data(), [](std::size_t) { return 0.0; }, progress);
  network.join();
  network.paint(part.window, orders.data());
}

void height_above_drainage(const GridView& grid, const FlowView& flow,
                           std::span<const std::uint8_t> streams, std::span<double> heights,
                           const Control& control) {
  if (grid.shape() != flow.shape) throw InputError("the grid and the directions differ in shape");
  require_one_a_cell(streams.size(), flow.shape, "stream flags");
  require_one_a_cell(heights.size(), flow.shape, "heights");
  require_apart(grid, std::as_bytes(heights));
  FlowStore store = store_without_loops(flow, control);
  measure_hand(store, from_view(grid), from_array(streams.data(), flow.shape.columns),
               into_array(heights.data(), flow.shape.columns), control);
}

Cell snap_gauge(Shape shape, std::span<const std::uint64_t> counts, Cell gauge, double radius,
                std::span<const CellSize> sizes) {
  require_one_a_cell(counts.size(), shape, "counts");
  require_sizes(sizes, shape);
  GaugeSnap snap(shape, gauge, radius, sizes);
  snap.consider({counts.data(), {{}, shape}});
  return snap.best();
}

}  // namespace quintet::terrain
