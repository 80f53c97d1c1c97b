#pragma once

// What an accumulation adds up, and how its sums are given. Arrays cover a window, with no gaps.

#include <cstdint>
#include <span>

#include "terrain/engine/drainage/parts.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

/// The narrower of uint32 and uint64 that holds any count of a grid's cells.
terrain::CellType count_type(terrain::Shape shape);

/// Stores the area of each cell.
void load_cell_areas(const GroundSizes& ground, const terrain::Window& window, double* areas);

/// Stores the value of each cell in `units`. One with no data weighs nothing.
void load_weights(const terrain::GridView& stored, notation::Units units, double* weights);

/// Turns counts into areas, with NaN for no data. Requires: `ground` is uniform.
void areas_of_counts(const GroundSizes& ground, std::span<const std::uint64_t> counts,
                     double* areas);

/// Sets the sum of each cell that has no data to NaN, since 0 is a sum like any other.
void mark_no_data(const terrain::FlowPart& flow, double* sums);

}  // namespace quintet::study
