#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "terrain/gis/raster.hpp"

namespace quintet::raster::gdal {

/// Whether `name` is a file, on the disk or in an archive.
bool is_virtual_file(const std::string& name);

/// Whether the file begins as a .gz or .zip file does, or is named as a .tar.
bool is_archive(const std::string& name);

/// GDAL's name for the one raster, or else the one file, in an archive; "" if it is empty or cut.
/// Throws: InputError with their names if there are several.
std::string member_of(const std::string& archive);

/// The file in a name such as NETCDF:"sea.nc":z. Any other name is given back whole.
std::string path_in(const std::string& name);

/// The regular file behind a name such as /vsizip/tiles.zip/a.tif, or "" if there is none.
std::filesystem::path file_behind(std::string_view name);

/// As `raster::unpack`.
std::optional<Unpacked> unpack(const std::string& name, const std::filesystem::path& folder,
                               const Control& control);

}  // namespace quintet::raster::gdal
