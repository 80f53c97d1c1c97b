#pragma once

#include "terrain/command/drain_options.hpp"
#include "terrain/command/surface.hpp"

namespace quintet::cli {

/// Drains one grid, and writes all the files that the options name.
/// Throws: InputError, IoError, LimitError.
Report run_drain(const DrainOptions& options, const SurfaceOperands& given, const Request& request);

}  // namespace quintet::cli
