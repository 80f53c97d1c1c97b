#pragma once

#include <optional>
#include <string>

#include "common/command/operands.hpp"
#include "quintet/control.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"

namespace quintet::cli {

struct GridOptions {
  std::optional<int> band{};
  MemoryBound memory{};
  std::optional<std::string> picture{};  ///< The path that --picture names.
};

/// The grid that an operand or a line of a batch holds or names.
/// Throws: InputError, IoError, LimitError.
Grid load_grid(const Operands& operands, const GridOptions& options, const Control& control);

/// The grid in a file, text or raster. `name` may be "-", or GDAL's name for a part of a file.
/// Throws: InputError, IoError, LimitError.
Grid load_grid_file(const std::string& name, const GridOptions& options, const Control& control);

}  // namespace quintet::cli
