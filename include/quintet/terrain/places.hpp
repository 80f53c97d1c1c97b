#pragma once

// The places of a flood: the shore of one sea, the way between two areas, and where a lake spills.
//
// Each function that takes a `Control` throws Cancelled when that asks it to stop.

#include <cstdint>
#include <optional>
#include <span>

#include "quintet/terrain.hpp"

namespace quintet::terrain {

/// Sets the byte of `shore` to 1 for each cell with data beside the connected stretch of no data
/// that holds `sea`, and leaves the others. The result suits `Sources::mask`.
/// Throws: InputError if `sea` is outside the grid or has data, or `shore` has another size.
/// Cost: O(cells) time, and memory for the outlines of all no data.
void mark_shore(const GridView& grid, Cell sea, std::span<std::uint8_t> shore,
                Neighbors neighbors = Neighbors::four);

/// `swim_route` from any cell of `from` to any cell of `to`: the lowest level that joins two of
/// them, and a shortest route at that level. Nothing if no level does.
/// Throws: InputError if one of their `cells` is outside the grid or has no data.
/// Cost: O(cells) time, and memory for two copies of the grid.
std::optional<Crossing> swim_between(const GridView& grid, const Sources& from, const Sources& to,
                                     Neighbors neighbors = Neighbors::four,
                                     const Control& control = {});

/// Where the start's lake spills: the route's next cell after its last one in that lake, which is
/// the cells that the start reaches strictly below the level. If there are none, it is the start.
/// Throws: InputError if the route is empty or leaves the grid.
/// Cost: O(route) time, unless the route dips between two cells at the level. Then O(cells).
Cell spill_of(const GridView& grid, const Crossing& crossing, Neighbors neighbors = Neighbors::four,
              const Control& control = {});

}  // namespace quintet::terrain
