#include "terrain/gis/gdal/burning.hpp"

#include <gdal_alg.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <vector>

#include "terrain/gis/gdal/ogr_geometry.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

void require_done(bool done, std::string_view work) {
  Session::throw_if_out_of_memory();
  if (done) return;
  throw IoError("GDAL cannot " + std::string(work) + ": " +
                Session::failure().value_or("it gives no cause"));
}

int leave_in_place(void* /*unused*/, int /*unused*/, int count, double* /*unused*/,
                   double* /*unused*/, double* /*unused*/, int* succeeded) {
  std::fill_n(succeeded, count, TRUE);
  return TRUE;
}

/// Shows GDAL the bounds of a footprint as a raster of 0 and 1, which is never held in memory.
class FootprintBand final : public GDALRasterBand {
 public:
  explicit FootprintBand(const study::Footprint& cells) : cells_(cells), bounds_(cells.bounds()) {
    nRasterXSize = nBlockXSize = static_cast<int>(bounds_.shape.columns);
    nRasterYSize = static_cast<int>(bounds_.shape.rows);
    nBlockYSize = 1;
    eDataType = GDT_Byte;
    bForceCachedIO = FALSE;
  }

  [[nodiscard]] const Window& bounds() const { return bounds_; }

 protected:
  CPLErr IReadBlock(int /*unused*/, int row, void* block) override {
    return IRasterIO(GF_Read, 0, row, nRasterXSize, 1, block, nRasterXSize, 1, GDT_Byte, 1,
                     nRasterXSize, nullptr);
  }

  /// GDAL's tracer reads whole rows one by one, and this spares them the block cache.
  CPLErr IRasterIO(GDALRWFlag direction, int /*unused*/, int row, int columns, int rows,
                   void* buffer, int /*unused*/, int /*unused*/, GDALDataType type,
                   GSpacing cell_bytes, GSpacing /*unused*/,
                   GDALRasterIOExtraArg* /*unused*/) override {
    if (direction != GF_Read || columns != nRasterXSize || rows != 1) return CE_Failure;
    row_.assign(columns, 0);
    cells_.mark({{bounds_.origin.row + row, bounds_.origin.column}, {1, row_.size()}}, row_.data(),
                0);
    GDALCopyWords(row_.data(), GDT_Byte, 1, buffer, type, static_cast<int>(cell_bytes), columns);
    return CE_None;
  }

 private:
  const study::Footprint& cells_;
  Window bounds_;
  std::vector<std::uint8_t> row_;
};

Dataset layers_in_memory() {
  const char* const driver = GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 11, 0) ? "MEM" : "Memory";
  return Dataset(GDALCreate(GDALGetDriverByName(driver), "", 0, 0, 0, GDT_Unknown, nullptr));
}

}  // namespace

void burn(const study::Geometry& geometry, bool all_touched, Shape shape, std::uint8_t* cells) {
  const Session session;
  std::vector<OgrGeometry> parts;
  parts.reserve(geometry.points.size() + geometry.lines.size() + geometry.polygons.size());
  for (const Point point : geometry.points) parts.push_back(to_ogr(point));
  for (const study::Line& line : geometry.lines) parts.push_back(to_ogr(line));
  for (const study::Polygon& polygon : geometry.polygons) parts.push_back(to_ogr(polygon));
  std::vector<OGRGeometryH> handles(parts.size());
  std::ranges::transform(parts, handles.begin(), &OgrGeometry::get);

  const Dataset canvas(GDALCreate(GDALGetDriverByName("MEM"), "", static_cast<int>(shape.columns),
                                  static_cast<int>(shape.rows), 1, GDT_Byte, nullptr));
  require_done(canvas != nullptr, "rasterise a shape");
  GDALRasterBandH band = GDALGetRasterBand(canvas.get(), 1);
  const std::vector<double> ones(parts.size(), 1);
  const int first_band = 1;
  CPLStringList options;
  options.SetNameValue("ALL_TOUCHED", all_touched ? "YES" : "NO");
  // The result must not depend on the size of GDAL's cache, from which it would choose chunks.
  options.SetNameValue("OPTIM", "RASTER");
  options.SetNameValue("CHUNKYSIZE", std::to_string(shape.rows).c_str());
  require_done(
      transfer(band, GF_Write, {{}, shape}, cells, GDT_Byte) &&
          GDALRasterizeGeometries(canvas.get(), 1, &first_band, static_cast<int>(handles.size()),
                                  handles.data(), leave_in_place, nullptr, ones.data(),
                                  options.List(), nullptr, nullptr) == CE_None &&
          transfer(band, GF_Read, {{}, shape}, cells, GDT_Byte),
      "rasterise a shape");
}

study::Geometry trace(const study::Footprint& cells, const Control& control) {
  control.throw_if_cancelled();
  if (cells.empty()) return {};
  const Session session;
  FootprintBand band(cells);
  const Dataset store = layers_in_memory();
  OGRLayerH layer = GDALDatasetCreateLayer(store.get(), "", nullptr, wkbPolygon, nullptr);
  GDALRasterBandH handle = GDALRasterBand::ToHandle(&band);
  require_done(GDALPolygonize(handle, handle, layer, -1, nullptr, nullptr, nullptr) == CE_None,
               "trace an outline");

  study::Geometry outline;
  OGR_L_ResetReading(layer);
  while (const OgrFeature feature{OGR_L_GetNextFeature(layer)}) {
    add_parts(OGR_F_GetGeometryRef(feature.get()), outline);
  }
  outline.for_each_path([origin = band.bounds().origin](study::Line& ring) {
    for (auto& [x, y] : ring) {
      x += static_cast<double>(origin.column);
      y += static_cast<double>(origin.row);
    }
  });
  return outline;
}

}  // namespace quintet::raster::gdal
