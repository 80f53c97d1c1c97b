#include "terrain/gis/gdal/layer_writer.hpp"

#include <cpl_string.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <fstream>
#include <utility>

#include "terrain/gis/gdal/layer_reader.hpp"
#include "terrain/gis/gdal/ogr_geometry.hpp"
#include "terrain/gis/gdal/session.hpp"
#include "terrain/study/overlay.hpp"

namespace quintet::raster::gdal {
namespace {

/// The driver that `format` names, or without one, that the extension of `path` does.
GDALDriverH vector_driver_for(const std::filesystem::path& path, const std::string& format = {}) {
  const std::string dotted = path.extension();
  // Rare vector formats claim these, but users mean text or a PCRaster map.
  if (format.empty() && (dotted.empty() || dotted == ".txt" || dotted == ".map")) return nullptr;
  for (int i = 0; i < GDALGetDriverCount(); ++i) {
    GDALDriverH driver = GDALGetDriver(i);
    const auto item = [driver](const char* key) {
      return GDALGetMetadataItem(driver, key, nullptr);
    };
    const CPLStringList extensions(CSLTokenizeString(item(GDAL_DMD_EXTENSIONS)));
    const bool is_named =
        format.empty()
            ? extensions.FindString(&dotted[1]) >= 0
            : !extensions.empty() && EQUAL(GDALGetDriverShortName(driver), format.c_str());
    if (is_named && item(GDAL_DCAP_VECTOR) != nullptr && item(GDAL_DCAP_CREATE) != nullptr &&
        (item(GDAL_DCAP_RASTER) == nullptr || EQUAL(GDALGetDriverShortName(driver), "GPKG"))) {
      return driver;
    }
  }
  return nullptr;
}

CPLStringList layer_options(std::string_view driver, const Crs& crs) {
  CPLStringList options;
  if (driver == "ESRI Shapefile") options.SetNameValue("ENCODING", "UTF-8");
  // Its index would reorder the rows, and drop those with no shape.
  if (driver == "FlatGeobuf") options.SetNameValue("SPATIAL_INDEX", "NO");
  // GeoJSON can name a system only by its EPSG code, and with no name it means degrees.
  if (driver == "GeoJSON" && crs) {
    const char* const authority = OSRGetAuthorityName(crs.get(), nullptr);
    if (authority == nullptr || !EQUAL(authority, "EPSG")) {
      options.SetNameValue("RFC7946", "YES").SetNameValue("COORDINATE_PRECISION", "10");
    }
  }
  return options;
}

template <class Part>
OgrGeometry collection_of(const std::vector<Part>& parts, OGRwkbGeometryType type) {
  if (parts.empty()) return nullptr;
  if (parts.size() == 1 && type != wkbMultiPolygon) return to_ogr(parts.front());
  OgrGeometry all(OGR_G_CreateGeometry(type));
  for (const Part& part : parts) OGR_G_AddGeometryDirectly(all.get(), to_ogr(part).release());
  return all;
}

void set_field(OGRFeatureH row, int field, const study::Value& value) {
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) {
    OGR_F_SetFieldInteger64(row, field, *whole);
  } else if (const auto* const real = std::get_if<double>(&value); real && !std::isnan(*real)) {
    OGR_F_SetFieldDouble(row, field, *real);
  } else if (const auto* const text = std::get_if<std::string>(&value)) {
    OGR_F_SetFieldString(row, field, text->c_str());
  } else {
    OGR_F_SetFieldNull(row, field);
  }
}

class LayerWriter final : public FeatureWriter {
 public:
  LayerWriter(FeatureRequest request, GDALDriverH driver)
      : request_(std::move(request)),
        grid_(request_.frame.placement()),
        driver_(GDALGetDriverShortName(driver)),
        dataset_(GDALCreate(driver, request_.path.c_str(), 0, 0, 0, GDT_Unknown, nullptr)) {
    require(dataset_ != nullptr);
    constexpr std::array kTypes = {wkbNone, wkbPoint, wkbLineString, wkbMultiPolygon};
    const auto type = kTypes.at(static_cast<std::size_t>(request_.schema.shapes));
    const Crs crs = type != wkbNone ? crs_of(request_.frame) : nullptr;
    layer_ = GDALDatasetCreateLayer(dataset_.get(), request_.path.stem().c_str(), crs.get(), type,
                                    layer_options(driver_, crs).List());
    require_format(layer_ != nullptr);
    for (const study::Column& column : request_.schema.columns) add_field(column);
    in_transaction_ = GDALDatasetStartTransaction(dataset_.get(), FALSE) == OGRERR_NONE;
  }

  void write(const study::Feature& feature) override {
    request_.control.throw_if_cancelled();
    const Session session;
    const OgrFeature row(OGR_F_Create(OGR_L_GetLayerDefn(layer_)));
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      set_field(row.get(), fields_[i], feature.values.at(i));
    }
    if (OgrGeometry shape = shape_of_row(study::onto_map(feature.geometry, grid_))) {
      OGR_F_SetGeometryDirectly(row.get(), shape.release());
    }
    require(OGR_L_CreateFeature(layer_, row.get()) == OGRERR_NONE && !Session::failure());
    ++rows_;
  }

  void finish() override {
    const Session session;
    require(!in_transaction_ || GDALDatasetCommitTransaction(dataset_.get()) == OGRERR_NONE);
    dataset_.reset();
    require(!Session::failure());
    require_format(std::filesystem::exists(request_.path));
    require(is_whole());
  }

 private:
  void add_field(const study::Column& column) {
    constexpr std::array kTypes = {OFTInteger64, OFTReal, OFTString};
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(layer_);
    const int before = OGR_FD_GetFieldCount(fields);
    OGRFieldDefnH field =
        OGR_Fld_Create(column.name.c_str(), kTypes.at(static_cast<std::size_t>(column.type)));
    const bool made = OGR_L_CreateField(layer_, field, TRUE) == OGRERR_NONE;
    OGR_Fld_Destroy(field);
    require_format(made && OGR_FD_GetFieldCount(fields) > before);
    fields_.push_back(before);
    const char* const kept = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, before));
    if (EQUAL(kept, column.name.c_str())) return;
    request_.control.warn(fmt::format("the format of '{}' shortens the column {} to {}",
                                      request_.shown_name, column.name, kept));
  }

  [[nodiscard]] OgrGeometry shape_of_row(const study::Geometry& geometry) const {
    switch (request_.schema.shapes) {
      case Schema::Shapes::points:
        return collection_of(geometry.points, wkbMultiPoint);
      case Schema::Shapes::lines:
        return collection_of(geometry.lines, wkbMultiLineString);
      case Schema::Shapes::polygons:
        return collection_of(geometry.polygons, wkbMultiPolygon);
      case Schema::Shapes::none:
        break;
    }
    return nullptr;
  }

  /// Few drivers but databases notice a full disk, so the file is read back. For GeoJSON
  /// that would take longer than writing it, and its last bytes tell as much.
  [[nodiscard]] bool is_whole() const {
    if (driver_ == "GeoJSON") {
      std::string end(4, ' ');
      std::ifstream(request_.path).seekg(-4, std::ios::end).read(end.data(), 4);
      return end == "]\n}\n";
    }
    if (rows_ == 0 || in_transaction_ || driver_ == "PGDUMP") return true;
    const Dataset written(
        GDALOpenEx(request_.path.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr));
    if (!written) return false;
    GIntBig rows = 0;
    for (int i = 0; i < GDALDatasetGetLayerCount(written.get()); ++i) {
      while (OgrFeature(OGR_L_GetNextFeature(GDALDatasetGetLayer(written.get(), i)))) ++rows;
    }
    return rows >= rows_ && !Session::failure();
  }

  void require(bool done) const {
    if (done) return;
    Session::throw_if_out_of_memory();
    throw IoError(fmt::format("cannot write '{}': {}", request_.shown_name,
                              Session::failure().value_or("it came out short; is the disk full?")));
  }

  void require_format(bool suits) const {
    if (suits) return;
    throw InputError(
        fmt::format("cannot write '{}': the {} format cannot hold this table; try .gpkg or .csv",
                    request_.shown_name, driver_));
  }

  FeatureRequest request_;
  study::Placement grid_;
  std::string driver_;
  Dataset dataset_;
  OGRLayerH layer_ = nullptr;
  std::vector<int> fields_;  ///< Some formats have fields of their own before ours.
  bool in_transaction_ = false;
  GIntBig rows_ = 0;
};

}  // namespace

bool writes_features(const std::filesystem::path& path) {
  const Session session;
  return vector_driver_for(path) != nullptr;
}

std::unique_ptr<FeatureWriter> create_layer(const FeatureRequest& request) {
  const Session session;
  GDALDriverH driver = vector_driver_for(request.shown_name, request.schema.format);
  if (driver == nullptr && !request.schema.format.empty()) {
    throw InputError(
        fmt::format("cannot write '{}': '{}' is no driver for vector files; try GPKG or GeoJSON",
                    request.shown_name, request.schema.format));
  }
  if (driver == nullptr) {
    throw InputError(fmt::format(
        "cannot write '{}': its extension names no table or vector format; try .gpkg, .geojson, "
        ".shp or .csv",
        request.shown_name));
  }
  return std::make_unique<LayerWriter>(request, driver);
}

}  // namespace quintet::raster::gdal
