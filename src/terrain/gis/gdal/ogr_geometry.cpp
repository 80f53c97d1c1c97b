#include "terrain/gis/gdal/ogr_geometry.hpp"

#include <utility>

namespace quintet::raster::gdal {
namespace {

study::Line vertices_of(OGRGeometryH path) {
  study::Line line(OGR_G_GetPointCount(path));
  if (line.empty()) return line;
  OGR_G_GetPoints(path, &line[0].x, sizeof(Point), &line[0].y, sizeof(Point), nullptr, 0);
  return line;
}

study::Polygon rings_of(OGRGeometryH polygon) {
  study::Polygon rings;
  for (int i = 0; i < OGR_G_GetGeometryCount(polygon); ++i) {
    study::Line ring = vertices_of(OGR_G_GetGeometryRef(polygon, i));
    if (ring.empty()) continue;
    const Point first = ring.front();
    if (ring.back().x != first.x || ring.back().y != first.y) ring.push_back(first);
    rings.push_back(std::move(ring));
  }
  return rings;
}

}  // namespace

OgrGeometry to_ogr(Point point) {
  OgrGeometry shape(OGR_G_CreateGeometry(wkbPoint));
  OGR_G_SetPoint_2D(shape.get(), 0, point.x, point.y);
  return shape;
}

OgrGeometry to_ogr(const study::Line& line, OGRwkbGeometryType type) {
  OgrGeometry shape(OGR_G_CreateGeometry(type));
  if (line.empty()) return shape;
  OGR_G_SetPoints(shape.get(), static_cast<int>(line.size()), &line[0].x, sizeof(Point), &line[0].y,
                  sizeof(Point), nullptr, 0);
  return shape;
}

OgrGeometry to_ogr(const study::Polygon& polygon) {
  OgrGeometry shape(OGR_G_CreateGeometry(wkbPolygon));
  for (const study::Line& ring : polygon) {
    OGR_G_AddGeometryDirectly(shape.get(), to_ogr(ring, wkbLinearRing).release());
  }
  return shape;
}

void add_parts(OGRGeometryH shape, study::Geometry& geometry) {
  if (shape == nullptr || OGR_G_IsEmpty(shape) != 0) return;
  if (OGR_G_HasCurveGeometry(shape, FALSE) != 0) {
    return add_parts(OgrGeometry(OGR_G_GetLinearGeometry(shape, 0, nullptr)).get(), geometry);
  }
  switch (OGR_GT_Flatten(OGR_G_GetGeometryType(shape))) {
    case wkbPoint:
      geometry.points.push_back({OGR_G_GetX(shape, 0), OGR_G_GetY(shape, 0)});
      break;
    case wkbLineString:
      geometry.lines.push_back(vertices_of(shape));
      break;
    case wkbPolygon:
    case wkbTriangle:
      geometry.polygons.push_back(rings_of(shape));
      break;
    default:
      for (int i = 0; i < OGR_G_GetGeometryCount(shape); ++i) {
        add_parts(OGR_G_GetGeometryRef(shape, i), geometry);
      }
  }
}

}  // namespace quintet::raster::gdal
