#pragma once

#include <vector>

#include "common/command/arguments.hpp"
#include "quintet/terrain.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/study/points.hpp"

// The options that the terrain commands share.

namespace quintet::cli {

inline constexpr std::string_view kGridHelp =
    "GRID is a rectangle of numbers: in brackets, a table in text or CSV, or a local raster that "
    "GDAL reads. null, NaN, an empty CSV cell, and a raster's nodata value and mask all mean no "
    "data. Levels are in real units, with scale and offset applied. Grids do not wrap around.";

inline constexpr std::string_view kPointHelp =
    "POINT is cell:ROW,COL (from 0), xy:X,Y (the raster's own coordinates) or lonlat:LON,LAT. A "
    "bare ROW,COL will do on a grid with no georeferencing.";

inline constexpr std::string_view kSourceHelp =
    "SOURCE is a POINT, edge (the grid's rim), nodata (cells beside no data), nodata:POINT (cells "
    "beside the one stretch of no data that holds POINT, such as a masked sea), mask:FILE (cells "
    "that are not 0 there) or a vector file (cells in its polygons, or under its lines and "
    "points).";

inline constexpr std::string_view kOutHelp =
    "OUT keeps the grid's georeferencing, and its extension names its format. Without OUT, a grid "
    "of up to 10,000 cells is printed.";

/// `own`, then --wall, --cut, --band, --nodata, --encoding, --z-unit and --memory.
std::vector<Option> with_grid_options(std::vector<Option> own);

Option creation_option();
Option format_option();
Option sink_option();
Option outlets_option();
Option neighbors_option(terrain::Neighbors usual);

/// The value of --nodata, or nothing if `text` is no number.
std::optional<raster::Number> parse_nodata(std::string_view text);

/// Throws: InputError.
GridOptions grid_options(const Arguments& arguments);

/// The values of an option that takes a SOURCE. Throws: InputError.
std::vector<notation::GivenSource> given_sources(const Arguments& arguments,
                                                 std::string_view option);

terrain::Neighbors chosen_neighbors(const Arguments& arguments);

}  // namespace quintet::cli
