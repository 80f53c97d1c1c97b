#pragma once

#include "terrain/command/drain_options.hpp"
#include "terrain/command/surface.hpp"

namespace quintet::cli {

/// One grid's way from its cells to its files and its report.
/// Throws: InputError, IoError, LimitError.
Report run_drain(const DrainOptions& options, const SurfaceOperands& given, const Request& request);

}  // namespace quintet::cli
