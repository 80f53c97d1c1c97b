#pragma once

#include <optional>
#include <span>
#include <string>

#include "common/command/solver.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::cli {

inline bool wants_reasons(const Request& request) {
  return request.explain || request.picture != PictureFormat::none;
}

/// The bound that leaves room for the picture, if one was requested. `output` is OUT or the route.
/// Throws: InputError if the picture would replace that, or a file of the grid or of a mask.
MemoryBound plan_picture(const Grid& grid, const GridOptions& options, const Request& request,
                         const std::optional<std::string>& output,
                         std::span<const Grid> masks = {});

/// What a scene of `grid` must know of it. The grid must outlive the scene.
notation::Site site_of(const Grid& grid, const Request& request);

/// Sets the report's explanation and picture, as far as they were requested.
void add_reasons(const Grid& grid, const notation::WaterScene& scene, const Request& request,
                 Report& report);

}  // namespace quintet::cli
