#pragma once

// How drainage shares a bound on memory between windows and the graphs over the tiles' rims.

#include <cstdint>

#include "quintet/terrain/stream.hpp"

namespace quintet::terrain {

/// A band of whole tiles that gives every thread work, and still stays in the cache.
Shape band_of(Shape whole, const Control& control);

/// The windows in which a grid that is in memory is filled. The filled copy of one is small.
Shape filling_window_of(Shape whole, CellType type, const Control& control);

struct DrainPlan {
  Control control;             ///< The caller's, with no more threads than there is room for.
  bool holds_grid;             ///< Whether all heights and directions stay in memory.
  Shape fill_window;           ///< Heights are filled and routed in windows of this shape.
  Shape flow_window;           ///< All that follows from directions uses this shape.
  std::uint64_t flat_bytes;    ///< What the graph of the flats may take.
  std::uint64_t search_bytes;  ///< What its search may take besides, once all is filled.
  std::uint64_t stream_bytes;  ///< What the streams may take.
};

/// `rim_graphs` is how many accumulations or labellings will be held at once.
/// Throws: LimitError if `memory` is too small.
DrainPlan plan_drainage(const GridReader& grid, int rim_graphs, std::uint64_t memory,
                        const Control& control);

}  // namespace quintet::terrain
