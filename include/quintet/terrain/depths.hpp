#pragma once

#include <optional>

#include "quintet/error.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// The cell type of depths: float32 for heights of float32 or up to 16 bits, and else float64.
/// Cost: O(1).
CellType depth_type(CellType heights);

/// Stores the depth of water on each cell in `result`, as `depth_type`, with no gaps between rows.
/// `levels` are what `flood` or `fill` gave for `heights`; where they have no data, the depth is
/// NaN. The water stands at each cell's own level. With a `surface`, which is on the scale of the
/// stored cells, it stands there instead, and cells that it has yet to reach are NaN too.
/// Depths are multiplied by the magnitude of `scale`.
/// Throws: InputError if the grids differ in shape or type, or `result` is null or misaligned.
/// Cost: O(cells) time, and no memory.
void depths(const GridView& heights, const GridView& levels, void* result,
            std::optional<long double> surface = {}, double scale = 1);

}  // namespace quintet::terrain
