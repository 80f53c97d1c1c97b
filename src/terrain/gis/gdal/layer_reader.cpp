#include "terrain/gis/gdal/layer_reader.hpp"

#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <system_error>
#include <utility>

#include "common/text/encoding.hpp"
#include "terrain/gis/gdal/archives.hpp"
#include "terrain/gis/gdal/band_reader.hpp"
#include "terrain/gis/gdal/ogr_geometry.hpp"
#include "terrain/gis/gdal/opening.hpp"
#include "terrain/gis/gdal/reprojection.hpp"
#include "terrain/study/overlay.hpp"

namespace quintet::raster::gdal {
namespace {

constexpr std::string_view kLayerChoice = "|layername=";

Dataset try_open_vector(const std::string& name) {
  // An @ lets the drivers that do not know an option pass over it in silence.
  constexpr std::array<const char*, 6> kOptions = {
      "@X_POSSIBLE_NAMES=x,easting,lon,lng,longitude", "@Y_POSSIBLE_NAMES=y,northing,lat,latitude",
      "@AUTODETECT_TYPE=YES", "@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO"};
  return Dataset(GDALOpenEx(name.c_str(), GDAL_OF_VECTOR, nullptr, kOptions.data(), nullptr));
}

Dataset open_vector(const std::string& name) {
  Dataset dataset = try_open_vector(name);
  if (!dataset && !Session::failure() && is_archive(name)) {
    dataset = try_open_vector((name.ends_with(".gz") ? "/vsigzip/" : "/vsizip/") + name);
  }
  if (Session::needed_network()) throw_read_failure(name);
  if (dataset) return dataset;
  Session::throw_if_out_of_memory();
  std::error_code ignored;
  throw InputError(fmt::format(
      "cannot open '{}' as a vector file: {}", name,
      Session::failure().value_or(std::filesystem::exists(name, ignored)
                                      ? "it is in no vector format that GDAL knows, or is damaged"
                                      : "there is no such file")));
}

std::vector<std::filesystem::path> files_of(GDALDatasetH dataset) {
  std::vector<std::filesystem::path> files;
  CPLStringList names(GDALGetFileList(dataset));
  names.InsertString(0, GDALGetDescription(dataset));
  for (int i = 0; i < names.size(); ++i) {
    const std::filesystem::path file = file_behind(names[i]);
    if (!file.empty() && std::ranges::find(files, file) == files.end()) files.push_back(file);
  }
  return files;
}

/// The layer's system, or none if it names none that places it on the globe.
Crs crs_of_layer(OGRLayerH layer, std::string_view driver, const Crs& raster) {
  OGRSpatialReferenceH own = OGR_L_GetSpatialRef(layer);
  if (own == nullptr) {
    const auto has = [layer](const char* field) {
      return OGR_L_FindFieldIndex(layer, field, TRUE) >= 0;
    };
    const bool in_degrees = driver == "CSV" && (has("lat") || has("latitude")) && !has("x");
    return in_degrees && raster ? lonlat_for(raster) : nullptr;
  }
  // A GeoPackage must name some system, and has stand-ins for none.
  const char* const name = OSRGetName(own);
  if (OSRIsLocal(own) != 0 || (name != nullptr && STARTS_WITH_CI(name, "Undefined"))) return {};
  // GeoJSON that names no system counts as degrees, but people save other coordinates in it too.
  OGREnvelope extent;
  if (driver.starts_with("GeoJSON") && OSRIsGeographic(own) != 0 &&
      OGR_L_GetExtent(layer, &extent, TRUE) == OGRERR_NONE &&
      std::max({-extent.MinX, extent.MaxX, -extent.MinY, extent.MaxY}) > 360) {
    return {};
  }
  return flat_copy(own);
}

study::Column::Type column_type(OGRFieldType type) {
  if (type == OFTInteger || type == OFTInteger64) return study::Column::Type::integer;
  return type == OFTReal ? study::Column::Type::real : study::Column::Type::text;
}

study::Value value_of(OGRFeatureH feature, int field) {
  if (OGR_F_IsFieldSetAndNotNull(feature, field) == 0) return {};
  switch (column_type(OGR_Fld_GetType(OGR_F_GetFieldDefnRef(feature, field)))) {
    case study::Column::Type::integer:
      return std::int64_t{OGR_F_GetFieldAsInteger64(feature, field)};
    case study::Column::Type::real:
      return OGR_F_GetFieldAsDouble(feature, field);
    case study::Column::Type::text:
      break;
  }
  return OGR_F_GetFieldAsString(feature, field);
}

/// The table's column for each of the layer's fields. Those that it lacks are added.
std::vector<std::size_t> columns_for(OGRLayerH layer, study::Table& table) {
  std::vector<std::size_t> columns;
  OGRFeatureDefnH fields = OGR_L_GetLayerDefn(layer);
  for (int i = 0; i < OGR_FD_GetFieldCount(fields); ++i) {
    OGRFieldDefnH field = OGR_FD_GetFieldDefn(fields, i);
    const char* const name = OGR_Fld_GetNameRef(field);
    columns.push_back(table.find(name).value_or(table.columns.size()));
    if (columns.back() < table.columns.size()) continue;
    table.columns.push_back({name, column_type(OGR_Fld_GetType(field))});
  }
  return columns;
}

/// Gathers the features of a file's layers in one table.
class LayerReader {
 public:
  LayerReader(std::string title, const Frame& frame, const Control& control)
      : title_(std::move(title)),
        grid_(frame.placement()),
        crs_(crs_of(frame)),
        control_(control) {}

  void read(OGRLayerH layer, std::string_view driver) {
    const Crs own = crs_of_layer(layer, driver, crs_);
    std::optional<Reprojection> reprojection;
    if (own && crs_) reprojection.emplace(own, crs_, grid_, title_);
    const std::vector<std::size_t> columns = columns_for(layer, table_);
    const std::size_t before = table_.rows.size();
    Session::forget();
    OGR_L_ResetReading(layer);
    while (const OgrFeature feature{OGR_L_GetNextFeature(layer)}) {
      control_.throw_if_cancelled();
      if (Session::failure()) return;
      OGRGeometryH shape = OGR_F_GetGeometryRef(feature.get());
      if (shape == nullptr || OGR_G_IsEmpty(shape) != 0) continue;
      study::Feature& row = table_.rows.emplace_back();
      if (reprojection) {
        row.geometry = reprojection->apply(shape);
      } else {
        add_parts(shape, row.geometry);
      }
      row.geometry = study::onto_grid(std::move(row.geometry), grid_);
      row.values.resize(table_.columns.size());
      for (std::size_t i = 0; i < columns.size(); ++i) {
        row.values[columns[i]] = value_of(feature.get(), static_cast<int>(i));
      }
    }
    if (table_.rows.size() == before) return;
    layers_.push_back(notation::quote(OGR_L_GetName(layer)));
    only_raster_has_crs_ |= crs_ && !own;
    // GeoJSON names a system whether or not its author meant one.
    only_file_has_crs_ |= own && !crs_ && !driver.starts_with("GeoJSON");
  }

  study::Table finish(Misses misses) {
    for (study::Feature& row : table_.rows) row.values.resize(table_.columns.size());
    if (layers_.size() > 1) {
      control_.warn(fmt::format("all layers of {} are read: {}; to choose one, add {}NAME to it",
                                title_, fmt::join(layers_, ", "), kLayerChoice));
    }
    if (only_raster_has_crs_ || only_file_has_crs_) {
      control_.warn(fmt::format("{} has no coordinate system, so it is taken to share that of {}",
                                only_file_has_crs_ ? grid_.title : title_,
                                only_file_has_crs_ ? title_ : grid_.title));
    }
    if (misses == Misses::reported || table_.rows.empty()) {
      study::require_overlap(table_, title_, grid_, control_);
    }
    return std::move(table_);
  }

 private:
  std::string title_;
  study::Placement grid_;
  Crs crs_;
  const Control& control_;
  study::Table table_;
  std::vector<std::string> layers_;
  bool only_raster_has_crs_ = false;
  bool only_file_has_crs_ = false;
};

std::vector<OGRLayerH> layers_to_read(GDALDatasetH dataset, const std::string& path,
                                      const std::string& chosen) {
  std::vector<OGRLayerH> layers;
  std::vector<std::string> names;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
    const std::string_view name = OGR_L_GetName(layer);
    names.push_back(notation::quote(name));
    const bool repeats_lines = driver_name(dataset) == "GPX" && name.ends_with("_points");
    if (chosen.empty() ? !repeats_lines : name == chosen) layers.push_back(layer);
  }
  if (layers.empty() && !chosen.empty()) {
    throw InputError(fmt::format("'{}' has no layer {}; it has {}", path, notation::quote(chosen),
                                 fmt::join(names, ", ")));
  }
  return layers;
}

}  // namespace

Crs crs_of(const Frame& frame) {
  const auto* const raster = dynamic_cast<const BandReader*>(frame.raster);
  if (raster == nullptr || !raster->layout().transform || !raster->has_crs()) return nullptr;
  return OSRIsLocal(raster->crs().get()) == 0 ? flat_copy(raster->crs().get()) : nullptr;
}

VectorFile read_layers(const std::string& name, const Frame& frame, const Control& control,
                       Misses misses) {
  const std::size_t choice = name.find(kLayerChoice);
  const std::string path = name.substr(0, choice);
  const std::string chosen = path == name ? "" : name.substr(choice + kLayerChoice.size());
  const Session session;
  const Dataset dataset = open_vector(path);
  LayerReader reader(fmt::format("'{}'", name), frame, control);
  for (OGRLayerH layer : layers_to_read(dataset.get(), path, chosen)) {
    // A VRT opens its sources when it is first asked about them.
    const bool has_shapes = OGR_L_GetGeomType(layer) != wkbNone;
    if (has_shapes && !Session::failure()) reader.read(layer, driver_name(dataset.get()));
    if (Session::failure()) throw_read_failure(path);
  }
  return {reader.finish(misses), files_of(dataset.get())};
}

}  // namespace quintet::raster::gdal
