#pragma once

#include <optional>

#include "common/core/staged_file.hpp"
#include "quintet/terrain.hpp"
#include "terrain/study/levels.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::cli {

/// Whether the extension of `path` is not that of some format other than GeoJSON.
bool may_name_geojson(const std::string& path);

/// Writes a FeatureCollection of the route and the pass; an empty one where there is no route.
/// Throws: IoError. InputError if a cell has no longitude and latitude.
void write_route(StagedFile& file, const study::Placement& grid, notation::Units units,
                 const std::optional<terrain::Crossing>& crossing, const Control& control);

}  // namespace quintet::cli
