#pragma once

#include "cli/frame/solver.hpp"
#include "cli/terrain/grid.hpp"
#include "notation/terrain/overview.hpp"

namespace quintet::cli {

inline bool wants_reasons(const Request& request) {
  return request.explain || request.picture != PictureFormat::none;
}

/// Sets the report's explanation and picture, as far as they were requested.
void add_reasons(const Grid& grid, const notation::WaterScene& scene, const Request& request,
                 Report& report);

}  // namespace quintet::cli
