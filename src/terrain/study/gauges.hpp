#pragma once

// Placing a gauge on a cell that has data, and moving it onto its stream.

#include <string_view>

#include "terrain/engine/drainage/gauge_snap.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::study {

/// The cell under a gauge. `name` is what messages call it, such as "gauge 2". `cells` is null
/// for a grid that cannot be read yet, and then only the gauge's place is checked.
/// Throws: InputError, with the nearest cell that has data, if it is off the grid or on no data.
terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells,
                           const notation::GivenPoint& point, std::string_view name);

/// The same for a place whose x counts columns, and y rows, from the grid's corner.
terrain::Cell locate_gauge(const Placement& grid, const terrain::ViewWindow& cells, Point place,
                           std::string_view name);

/// The search for the cell within `radius` of `gauge` that drains the most cells.
terrain::GaugeSnap gauge_search(terrain::Shape shape, terrain::Cell gauge, Extent radius,
                                const GroundSizes& ground);

}  // namespace quintet::study
