#pragma once

// Placing a gauge on a cell that has data.

#include <string_view>

#include "terrain/engine/drainage/parts.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::study {

/// The cell under a gauge. `name` is what messages call it, such as "gauge 2".
/// Throws: InputError, with the nearest cell that has data, if it is off the grid or on no data.
terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells,
                           const notation::GivenPoint& point, std::string_view name);

/// The same for a place whose x counts columns, and y rows, from the grid's corner.
terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells, Point place,
                           std::string_view name);

}  // namespace quintet::study
