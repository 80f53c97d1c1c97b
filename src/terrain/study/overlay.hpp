#pragma once

// Moves shapes between the map and a grid, and tells the user of those that miss the grid.

#include <string_view>

#include "terrain/study/features.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::study {

/// Whether any of `geometry` lies on a grid of this shape, or on its border.
bool meets_grid(const Geometry& geometry, terrain::Shape shape);

/// Turns the grid's own map coordinates into grid coordinates. Longitudes go once round the globe
/// where that puts them on the grid. A part with a coordinate that is not finite is dropped.
Geometry onto_grid(Geometry on_map, const Placement& grid);

/// The inverse. Outer rings then run anticlockwise and holes clockwise, as GeoJSON asks.
Geometry onto_map(Geometry on_grid, const Placement& grid);

/// Warns if some of `shapes` miss the grid. `title` is what messages call them.
/// Throws: InputError if all do, or if there are none.
void require_overlap(const Table& shapes, std::string_view title, const Placement& grid,
                     const Control& control);

}  // namespace quintet::study
