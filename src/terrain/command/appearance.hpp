#pragma once

#include <cstddef>
#include <string_view>

namespace quintet::cli {

/// What the start of a file looks like. It decides only which reader tries the file first, so that
/// a plain table is read without loading GDAL. Whether a file is a raster is for GDAL to say.
enum class Appearance {
  table,    ///< Brackets, or numbers under at most a row of column names.
  points,   ///< Rows of x, y and z that run along a lattice.
  text,     ///< Lines of other text: a table with titles, or a raster's header.
  unclear,  ///< Characters that make no lines of numbers, as the raw cells of a raster may.
  binary,
};

inline constexpr std::size_t kHeadBytes = 4096;

/// `head` is the first `kHeadBytes` of a file, or all of a shorter one.
Appearance appearance_of(std::string_view head);

}  // namespace quintet::cli
