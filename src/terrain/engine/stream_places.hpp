#pragma once

// The functions of quintet/terrain/places.hpp, for a grid that is read a window at a time.

#include <functional>
#include <optional>

#include "quintet/terrain/stream.hpp"

namespace quintet::terrain {

/// Stores a byte for each cell of a window, with no gaps between rows: not 0 where it is marked.
using MarkCells = std::function<void(const Window&, std::uint8_t*)>;

/// Marks every kind of source. As in `flood`, `grid.read_sources` takes the place of the mask.
/// `Sources::nodata` costs a pass over the grid. Cells with no data may be marked too.
/// Throws: InputError if a source cell is outside the grid or has no data. LimitError.
MarkCells marks_of(const GridReader& grid, std::uint64_t memory, const Sources& sources,
                   Neighbors neighbors, const Control& control);

/// The level of `swim_between`, in two passes.
std::optional<Height> level_between(const GridReader& grid, std::uint64_t memory,
                                    const MarkCells& from, const MarkCells& to, Neighbors neighbors,
                                    const Control& control);

/// As with `swim_route`, the route is empty if it does not fit in `memory`.
std::optional<Crossing> swim_between(const GridReader& grid, std::uint64_t memory,
                                     const MarkCells& from, const MarkCells& to,
                                     Neighbors neighbors, const Control& control);

Cell spill_of(const GridReader& grid, std::uint64_t memory, const Crossing& crossing,
              Neighbors neighbors, const Control& control);

}  // namespace quintet::terrain
