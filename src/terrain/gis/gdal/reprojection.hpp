#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "terrain/gis/gdal/crs.hpp"
#include "terrain/gis/gdal/ogr_geometry.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::raster::gdal {

/// Brings the shapes of one layer into a raster's coordinate system.
class Reprojection {
 public:
  /// `title` is what messages call the layer's file.
  /// Throws: InputError if the two systems cannot be related.
  Reprojection(const Crs& from, const Crs& to, const study::Placement& grid,
               const std::string& title);

  /// A vertex with no place in the raster's system becomes NaN.
  [[nodiscard]] study::Geometry apply(OGRGeometryH shape) const;

 private:
  struct Destroyer {
    void operator()(OGRCoordinateTransformationH change) const {
      OCTDestroyCoordinateTransformation(change);
    }
  };
  using Change = std::unique_ptr<std::remove_pointer_t<OGRCoordinateTransformationH>, Destroyer>;

  Change change_;  ///< Null if the systems are the same.

  /// A projection garbles the far side of the globe, so shapes in degrees are cut to this region.
  OgrGeometry region_;
};

}  // namespace quintet::raster::gdal
