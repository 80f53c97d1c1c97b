#pragma once

// Flow accumulation by tiles (Barnes, 2017). Each tile is summed alone, to learn what it sends to
// its neighbours. The graph of the rims then gives each tile its inflows, and it is summed again
// with those. The order of the additions depends on the tiles alone.
//
// `Sum` is std::uint64_t, which counts cells and reads no weights, or double.

#include <cstdint>
#include <functional>
#include <vector>

#include "terrain/engine/drainage/flow_store.hpp"
#include "terrain/engine/drainage/rim_graph.hpp"

namespace quintet::terrain {

template <class Sum>
struct RimSums {
  using Inflows = std::vector<Stop<Sum>>;

  /// Sets the part's tiles in `graph`. Throws: InputError for a loop or an unknown code.
  static void summarize(const FlowPart& part, const Sum* weights, RimGraph<Sum>& graph,
                        ProgressMeter& progress);

  /// Passes each sum on down the graph. Throws: InputError for a loop.
  static void settle(const Tiling& tiling, RimGraph<Sum>& graph);

  /// Returns what enters a tile's rim cells from other tiles. Requires: `graph` is settled.
  static Inflows inflows(const Tiling& tiling, const RimGraph<Sum>& graph, std::size_t tile);

  /// Replaces the part's weights in `values` by their sums.
  static void finish(const FlowPart& part, const std::function<Inflows(std::size_t)>& inflows_of,
                     Sum* values, ProgressMeter& progress);
};

/// An accumulation whose rims are settled, so that any window of it can be had at once.
template <class Sum>
class Accumulation {
 public:
  /// Reads `flow` once. It must outlive this. Throws: InputError for a loop or an unknown code.
  Accumulation(FlowStore& flow, FillWindow<Sum> weights, const Control& control);

  /// Stores the sums of a window of whole tiles, with 0 where there is no data.
  void read(const Window& window, Sum* sums, ProgressMeter& progress) const;

 private:
  FlowStore& flow_;
  FillWindow<Sum> weights_;
  Tiling tiling_;
  RimGraph<Sum> graph_;
};

}  // namespace quintet::terrain
