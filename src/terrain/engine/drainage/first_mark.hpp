#pragma once

// Gives each cell the value of the first marked cell on its way. Watersheds and HAND both ask this.
// Each tile is summarized alone, the graph of the rims is resolved, and each tile is then spread.

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "terrain/engine/drainage/tile_ways.hpp"

namespace quintet::terrain {

template <class Value>
class MarkedTile {
 public:
  /// A way that meets no mark gets `none`.
  MarkedTile(const Tiling& tiling, Value none)
      : ways_(tiling), values_(tiling.array_size()), none_(none) {}

  void load(const FlowPart& part, const Window& tile) {
    ways_.load(part, tile);
    std::ranges::fill(values_, none_);
  }

  [[nodiscard]] const TileWays& ways() const { return ways_; }

  /// A later mark on one cell replaces an earlier one.
  void mark(const Stop<Value>& stop) {
    ways_.end_at(stop.cell);
    values_[stop.cell] = stop.value;
  }

  TileRim<Value> rim() {
    return ways_.follow_rim<Value>([&](Offset cell) { return values_[cell]; });
  }

  /// Returns the tile's array of values, given its stops in the resolved graph.
  const Value* spread(std::span<const Stop<Value>> stops) {
    for (const Stop<Value>& stop : stops) mark(stop);
    const std::span<const Offset> order = ways_.go_downstream([](Offset, Offset) {});
    for (const Offset cell : std::views::reverse(order)) {
      values_[cell] = values_[ways_.receiver_of(cell)];
    }
    return values_.data();
  }

 private:
  TileWays ways_;
  std::vector<Value> values_;
  Value none_;
};

/// Gives each stop in a halo the value of the stop where its way ends.
/// Throws: InputError if there is a loop.
template <class Value>
void resolve_marks(const Tiling& tiling, RimGraph<Value>& graph) {
  enum State : std::uint8_t { kUnseen, kOnTrail, kResolved };
  StopMarks<State> states(graph);
  const auto stop_at = [&](StopId id) -> Stop<Value>& { return graph[id.tile].stops[id.index]; };
  for_each_stop(graph, [&](StopId start) {
    StopId end = start;
    while (states[end] == kUnseen) {
      const auto next = next_stop(tiling, graph, end);
      states[end] = next ? kOnTrail : kResolved;
      end = next.value_or(end);
    }
    if (states[end] == kOnTrail) throw_loop_through(cell_at(tiling[end.tile], stop_at(end).cell));
    for (StopId stop = start; states[stop] == kOnTrail;
         stop = next_stop(tiling, graph, stop).value_or(end)) {
      states[stop] = kResolved;
      stop_at(stop).value = stop_at(end).value;
    }
  });
}

}  // namespace quintet::terrain
