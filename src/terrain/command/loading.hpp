#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/command/operands.hpp"
#include "quintet/control.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"

namespace quintet::cli {

struct GridOptions {
  raster::ReadOptions reading{};
  MemoryBound memory{};
  std::optional<std::string> picture{};  ///< The path that --picture names.
  std::string format{};                  ///< The GDAL driver for OUT, if the user named one.
  GroundOptions ground{};
};

/// The grid that an operand or a line of a batch holds or names.
/// Throws: InputError, IoError, LimitError.
Grid load_grid(const Operands& operands, const GridOptions& options, const Control& control);

/// The grid in a file, text or raster. `name` may be "-", or GDAL's name for a part of a file.
/// Throws: InputError, IoError, LimitError.
Grid load_grid_file(const std::string& name, const GridOptions& options, const Control& control);

/// Throws: InputError, LimitError.
Grid parse_text_grid(const notation::Text& text, Origin origin, const GridOptions& options,
                     const Control& control);

/// Whether it is such a name as /vsizip/tiles.zip/a.tif or NETCDF:"sea.nc":z.
bool is_gdal_name(std::string_view name);

}  // namespace quintet::cli
