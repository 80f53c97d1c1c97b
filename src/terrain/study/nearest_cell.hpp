#pragma once

#include <optional>

#include "terrain/engine/drainage/parts.hpp"
#include "terrain/study/affine.hpp"

namespace quintet::study {

/// The cell with data, or without, whose centre is nearest to `place`. That counts cells from the
/// grid's corner, and may lie outside it. Only as much is read as could hold a nearer cell.
std::optional<terrain::Cell> nearest_cell(terrain::Shape shape, const terrain::ViewWindow& cells,
                                          raster::Point place, bool with_data);

}  // namespace quintet::study
