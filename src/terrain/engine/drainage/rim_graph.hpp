#pragma once

// All that the rest of a grid needs to know of the ways through one tile (Barnes, 2017).

#include <cstdint>
#include <optional>
#include <vector>

#include "terrain/engine/drainage/tiling.hpp"

namespace quintet::terrain {

/// A cell of a tile or its halo where ways stop, and the value that they find or bring there.
template <class Value>
struct Stop {
  Offset cell;
  Value value;
};

template <class Value>
struct TileRim {
  std::vector<std::uint16_t> stop_of_rim{};  ///< For each rim cell, in reading order.
  std::vector<Stop<Value>> stops{};
};

/// One for each tile of the grid.
template <class Value>
using RimGraph = std::vector<TileRim<Value>>;

struct StopId {
  std::size_t tile;
  std::size_t index;
};

/// Returns where the way from a stop in a tile's halo stops next, or nothing for any other stop.
template <class Value>
std::optional<StopId> next_stop(const Tiling& tiling, const RimGraph<Value>& graph, StopId stop) {
  const Window window = tiling[stop.tile];
  const Cell cell = cell_at(window, graph[stop.tile].stops[stop.index].cell);
  if (contains(window, cell)) return std::nullopt;
  const std::size_t tile = tiling.tile_of(cell);
  return StopId{tile, graph[tile].stop_of_rim[rim_position(tiling[tile], cell)]};
}

template <class Value, class Visit>
void for_each_stop(const RimGraph<Value>& graph, Visit visit) {
  for (std::size_t tile = 0; tile < graph.size(); ++tile) {
    for (std::size_t i = 0; i < graph[tile].stops.size(); ++i) visit(StopId{tile, i});
  }
}

/// A mark for each stop of a graph.
template <class Mark>
class StopMarks {
 public:
  template <class Value>
  explicit StopMarks(const RimGraph<Value>& graph) {
    for (const auto& rim : graph) starts_.push_back(starts_.back() + rim.stops.size());
    marks_.resize(starts_.back());
  }

  Mark& operator[](StopId stop) { return marks_[starts_[stop.tile] + stop.index]; }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<Mark> marks_;
};

}  // namespace quintet::terrain
