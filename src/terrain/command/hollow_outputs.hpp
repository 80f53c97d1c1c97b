#pragma once

// The forms in which a table of hollows leaves the command.

#include <memory>

#include "common/command/json.hpp"
#include "terrain/gis/output_set.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::cli {

using SharedHollows = std::shared_ptr<const study::HollowRows>;

/// A table may have millions of rows, so these two make each row as they print it.
Printable hollows_csv(const SharedHollows& rows);
Json hollows_json(const SharedHollows& rows);

void write_hollow_labels(const study::HollowRows& rows, raster::Output& file);

/// Tracing the polygons may take `memory` bytes.
void write_hollow_features(const study::HollowRows& rows, raster::VectorOutput& file,
                           std::uint64_t memory, const Control& control);

}  // namespace quintet::cli
