#pragma once

#include <optional>
#include <string_view>

#include "terrain/command/grid.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::cli {

/// Where `grid` lies on the map. The grid must outlive the result.
study::Placement placement_of(const Grid& grid);

/// Throws: InputError unless each cell of `layer` lies on the same cell of `grid`. The message
/// calls the layer by its `role`, such as "mask".
void require_same_map(const Grid& layer, const Grid& grid, std::string_view role);

/// Throws: InputError if the cells cannot be measured.
study::GroundSizes ground_sizes_of(const Grid& grid, const Control& control);

/// For sizes that only add to a result: it warns, and gives nothing, if they cannot be measured.
std::optional<study::GroundSizes> ground_sizes_if_measurable(const Grid& grid,
                                                             const Control& control);

/// The `units` of a JSON result that gives lengths, areas or volumes.
Json units_json(const study::GroundSizes& ground);

/// Adds the sizes to `input` if the grid is recorded by its cells, which do not tell them.
void record_ground(const Grid& grid, const study::GroundSizes& ground, Json::Members& input);

/// The cell under the point that `option` gave.
/// Throws: InputError if it is off the grid or has no data.
terrain::Cell locate_with_data(const Grid& grid, const notation::GivenPoint& point,
                               std::string_view option, const Control& control);

/// The same for a point that must lie on no data.
terrain::Cell locate_without_data(const Grid& grid, const notation::GivenPoint& point,
                                  std::string_view option, const Control& control);

}  // namespace quintet::cli
