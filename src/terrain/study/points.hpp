#pragma once

#include <string>
#include <string_view>

namespace quintet::notation {

/// What a point's two numbers are.
enum class PointKind {
  bare,    ///< Given with no prefix: a row and a column, where nothing else could be meant.
  cell,    ///< A row and a column.
  xy,      ///< The raster's own coordinates.
  lonlat,  ///< WGS 84 longitude and latitude, in degrees.
};

struct GivenPoint {
  PointKind kind = PointKind::cell;
  double first = 0;
  double second = 0;
  [[nodiscard]] bool is_on_map() const {
    return kind == PointKind::xy || kind == PointKind::lonlat;
  }
  bool operator==(const GivenPoint&) const = default;
};

/// Reads `cell:ROW,COL`, `xy:X,Y`, `lonlat:LON,LAT` or `ROW,COL`.
/// Throws: InputError.
GivenPoint read_point(std::string_view text);

/// The form that `read_point` reads.
std::string point_text(const GivenPoint& point);

/// Why no grid has such a point, or "".
std::string_view point_fault(const GivenPoint& point);

struct GivenSource {
  enum class Kind { point, edge, nodata, mask, sea, shapes };
  Kind kind = Kind::point;
  GivenPoint point{};  ///< For a point or a sea.
  std::string mask{};  ///< The path of a mask or of shapes.
};

/// Reads a point, `edge`, `nodata`, `nodata:POINT`, `mask:FILE`, or the path of a vector file that
/// exists.
/// Throws: InputError.
GivenSource read_source(std::string_view text);

/// Whether `text` is meant as a source, well formed or not, as opposed to a file or a grid.
bool is_meant_as_source(std::string_view text);

}  // namespace quintet::notation
