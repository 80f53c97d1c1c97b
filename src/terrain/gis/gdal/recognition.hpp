#pragma once

#include <string>
#include <vector>

#include "terrain/gis/gdal/session.hpp"

// Asks GDAL which files are rasters, and corrects it where it is too eager.

namespace quintet::raster::gdal {

/// The dataset, or null with the cause in the session. GDAL's XYZ driver takes any table of three
/// or more columns, so it is asked only if `may_be_points` or the name says .xyz.
Dataset try_open(const std::string& name, bool may_be_points = false);

/// Whether a driver knows `name` by its header, though it may fail to open it.
bool is_identified(const std::string& name);

/// Whether GDAL takes the file for raw cells only because a header of that name lies beside it, and
/// the file's size says otherwise: dem.csv or dem.zip beside the dem.hdr of dem.bil.
bool borrows_a_header(GDALDatasetH dataset, const std::string& name);

std::vector<std::string> listed_files(GDALDatasetH dataset);

/// The files in the folder of `name` whose names differ from it only in their extensions.
std::vector<std::string> namesakes_of(const std::string& name);

/// Those of `files` that are rasters, without the sidecars, overviews and parts of the others.
std::vector<std::string> rasters_among(std::vector<std::string> files);

/// The raster beside `header` that is read with its help, such as dem.sdat for dem.sgrd; or null.
Dataset open_by_header(const std::string& header);

/// Throws NotOpened, which says of `name` that it `holds` several things, and lists `choices`.
[[noreturn]] void throw_choices(const std::string& name, const std::string& holds,
                                const std::vector<std::string>& choices);

}  // namespace quintet::raster::gdal
