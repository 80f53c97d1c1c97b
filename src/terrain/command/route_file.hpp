#pragma once

#include <optional>
#include <string>

#include "terrain/command/grid.hpp"
#include "terrain/gis/output_set.hpp"

namespace quintet::cli {

/// The file of swim's --route. GeoJSON needs no GDAL, and holds the pass as a feature of its own.
/// Another vector format holds the line alone, and a plain table has a row for each cell.
class RouteFile {
 public:
  /// Begins it in `files`, which must outlive this. Throws: InputError, IoError.
  RouteFile(const std::string& path, raster::OutputSet& files);

  /// Throws: IoError. InputError if a cell has no longitude and latitude.
  void write(const Grid& grid, const std::optional<terrain::Crossing>& crossing,
             terrain::Cell spill, const Control& control) const;

 private:
  StagedFile* geojson_ = nullptr;
  raster::VectorOutput* other_ = nullptr;
};

}  // namespace quintet::cli
