#include "terrain/gis/gdal/band_reader.hpp"

#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "terrain/gis/gdal/cf_variable.hpp"
#include "terrain/gis/gdal/opening.hpp"
#include "terrain/gis/gdal/placement.hpp"
#include "terrain/gis/gdal/recognition.hpp"

namespace quintet::raster::gdal {
namespace {

bool is_alpha(GDALRasterBandH band) {
  return GDALGetRasterColorInterpretation(band) == GCI_AlphaBand;
}

GDALRasterBandH chosen_band(GDALDatasetH dataset, std::optional<int> wanted,
                            const std::string& name, const Control& control) {
  const int count = GDALGetRasterCount(dataset);
  if (wanted && (*wanted < 1 || *wanted > count)) {
    throw InputError(
        fmt::format("'{}' has no band {}: it has {}, counted from 1", name, *wanted, count));
  }
  if (!wanted && count > 1 && (count > 2 || !is_alpha(GDALGetRasterBand(dataset, 2)))) {
    constexpr std::string_view kOfColours =
        ", and --encoding terrain-rgb or terrarium reads colour-coded heights";
    control.warn(fmt::format("'{}' has {} bands; reading band 1 (--band chooses{})", name, count,
                             has_colours(dataset) ? kOfColours : ""));
  }
  return GDALGetRasterBand(dataset, wanted.value_or(1));
}

CellType cell_type_of(GDALRasterBandH band, const std::string& name) {
  const GDALDataType stored = GDALGetRasterDataType(band);
  if (GDALDataTypeIsComplex(stored) != 0) {
    throw InputError(fmt::format("'{}' holds complex numbers, which are no heights", name));
  }
  if (stored == GDT_Byte) {
    const char* const mark = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    return mark != nullptr && EQUAL(mark, "SIGNEDBYTE") ? CellType::int8 : CellType::uint8;
  }
  for (const CellType type :
       {CellType::int8, CellType::int16, CellType::uint16, CellType::int32, CellType::uint32,
        CellType::int64, CellType::uint64, CellType::float64}) {
    if (stored_type(type) == stored) return type;
  }
  return CellType::float32;  // It holds newer GDALs' float16 too.
}

std::optional<Number> declared_nodata(GDALRasterBandH band) {
  int declared = 0;
  Number value = 0;
  if (GDALGetRasterDataType(band) == GDT_Int64) {
    value = GDALGetRasterNoDataValueAsInt64(band, &declared);
  } else if (GDALGetRasterDataType(band) == GDT_UInt64) {
    value = GDALGetRasterNoDataValueAsUInt64(band, &declared);
  } else {
    value = GDALGetRasterNoDataValue(band, &declared);
  }
  return declared != 0 ? std::optional(value) : std::nullopt;
}

/// GDAL before 3.11 has no such type, and gives float32 with a note.
bool holds_float16(GDALRasterBandH band) {
  const GDALDataType type = GDALGetRasterDataType(band);
  const char* const bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
  return GDALDataTypeIsFloating(type) != 0 &&
         (GDALGetDataTypeSizeBytes(type) == 2 || (bits != nullptr && EQUAL(bits, "16")));
}

/// An ESRI .hdr need not say whether cells are signed or floating point, and GDAL then takes them
/// for unsigned integers.
void warn_of_open_cell_type(GDALRasterBandH band, const Control& control) {
  GDALDatasetH dataset = GDALGetBandDataset(band);
  const GDALDataType type = GDALGetRasterDataType(band);
  if (driver_name(dataset) != "EHdr" || (type != GDT_UInt16 && type != GDT_UInt32)) return;
  for (const std::string& file : listed_files(dataset)) {
    if (!EQUAL(std::filesystem::path(file).extension().c_str(), ".hdr")) continue;
    const CPLStringList lines(CSLLoad(file.c_str()));
    for (int i = 0; i < lines.size(); ++i) {
      if (CPLString(lines[i]).ifind("PIXELTYPE") != std::string::npos) return;
    }
    control.warn(
        fmt::format("'{}' has no PIXELTYPE, so cells are read as unsigned integers; if "
                    "they are not, add the line PIXELTYPE SIGNEDINT or PIXELTYPE FLOAT",
                    file));
  }
}

}  // namespace

BandReader::BandReader(std::string name, const ReadOptions& options, const Control& control)
    : name_(std::move(name)) {
  const Session session;
  dataset_ = open_dataset(name_, options);
  if (options.encoding) colours_.emplace(dataset_.get(), *options.encoding, name_);
  band_ = chosen_band(dataset_.get(), colours_ ? 1 : options.band, name_, control);
  decoders_ = std::make_unique<Decoders>(band_, control);
  if (is_ascii_grid(dataset_.get())) ascii_.emplace(dataset_.get());
  find_masks();
  const std::optional<CfVariable> variable = cf_variable_of(band_);
  terrain::Declaration declared = declaration();
  declared.limits_are_floating = variable && variable->limits_are_floating;
  if (options.nodata) declared.markers.push_back(*options.nodata);
  if (!std::isnormal(declared.scale) || !std::isfinite(declared.offset)) {
    throw InputError(fmt::format("'{}' has scale {} and offset {}, which give no heights", name_,
                                 declared.scale, declared.offset));
  }
  stored_type_ = stored_type(declared.type);
  meaning_ = terrain::CellMeaning(declared);
  Placement place = placement_of(dataset_.get(), variable);
  crs_ = std::move(place.crs);
  layout_.shape = shape_of(dataset_.get());
  layout_.type = meaning_.type();
  layout_.nodata = meaning_.nodata();
  layout_.masked = !masks_.empty() && !layout_.nodata && !is_floating(layout_.type);
  layout_.scale = declared.scale;
  layout_.offset = declared.offset;
  layout_.transform = place.transform;
  if (Session::met_early_end()) throw_read_failure(name_);
  files_ = checked_files(dataset_.get(), control);
  warn_of_open_cell_type(band_, control);
}

terrain::Declaration BandReader::declaration() const {
  terrain::Declaration declared{.type = CellType::float32};
  const std::optional<Number> nodata = colours_ ? colours_->nodata()
                                       : ascii_ ? ascii_->header().nodata
                                                : declared_nodata(band_);
  if (nodata) declared.markers.push_back(*nodata);
  if (colours_) return declared;
  declared.type = ascii_ ? ascii_->type() : cell_type_of(band_, name_);
  declared.was_float16 = holds_float16(band_);
  declared.scale = GDALGetRasterScale(band_, nullptr) * (ascii_ ? ascii_->header().multiplier : 1);
  declared.offset = GDALGetRasterOffset(band_, nullptr);
  add_cf_attributes(band_, declared);
  return declared;
}

/// GDAL's one mask band stands for a stored mask, the nodata value or an alpha band, never for two
/// of them, and not for the floating-point alpha band that gdalwarp gives a DEM.
void BandReader::find_masks() {
  const int flags = GDALGetMaskFlags(band_);
  if (Session::failure()) throw_read_failure(name_);
  const bool by_colour = (flags & GMF_NODATA) != 0 && (flags & GMF_PER_DATASET) != 0;
  if (by_colour || (flags & (GMF_ALL_VALID | GMF_NODATA | GMF_ALPHA)) == 0) {
    masks_.push_back(GDALGetMaskBand(band_));
  }
  GDALRasterBandH last = GDALGetRasterBand(dataset_.get(), GDALGetRasterCount(dataset_.get()));
  if (last != band_ && is_alpha(last)) masks_.push_back(last);
}

Shape BandReader::block() const {
  if (ascii_) return {1, 1};
  const Session session;
  return block_of(band_);
}

std::size_t BandReader::cached_cell_bytes() const {
  const Session session;
  const char* const order = GDALGetMetadataItem(dataset_.get(), "INTERLEAVE", "IMAGE_STRUCTURE");
  const bool mixed = order != nullptr && EQUAL(order, "PIXEL");
  const std::size_t bands = mixed ? GDALGetRasterCount(dataset_.get()) : 1 + masks_.size();
  return bands * terrain::size_of(layout_.type) + masks_.size();
}

void BandReader::read_valid(const Window& window, std::uint8_t* valid) {
  const Session session;
  const std::size_t count = window.shape.cells();
  std::fill_n(valid, count, 1);
  std::vector<std::uint8_t> layer(count);
  for (GDALRasterBandH band : masks_) {
    if (!transfer(band, GF_Read, window, layer.data(), GDT_Byte)) throw_read_failure(name_);
    for (std::size_t i = 0; i < count; ++i) valid[i] = layer[i] != 0 ? valid[i] : 0;
  }
}

void BandReader::read(const Window& window, void* cells) {
  const std::size_t count = window.shape.cells();
  std::vector<std::uint8_t> own_mask(masks_.empty() || layout_.masked ? 0 : count);
  {
    const Session session;
    if (ascii_) {
      ascii_->read(window, cells);
    } else if (colours_) {
      if (!colours_->read(window, static_cast<float*>(cells))) throw_read_failure(name_);
    } else if (!decoders_->read(window, cells, stored_type_)) {
      throw_read_failure(name_);
    }
  }
  meaning_.normalize(cells, count);
  if (own_mask.empty()) return;
  read_valid(window, own_mask.data());
  with_cell_type(layout_.type, [&]<class T>(T) {
    const std::span typed(static_cast<T*>(cells), count);
    const T hole = std::is_floating_point_v<T> ? std::numeric_limits<T>::quiet_NaN()
                                               : static_cast<T>(layout_.nodata.value_or(0));
    for (std::size_t i = 0; i < own_mask.size(); ++i) typed[i] = own_mask[i] != 0 ? typed[i] : hole;
  });
}

void BandReader::from_lonlat(std::span<Point> points) {
  const Session session;
  reproject(points, lonlat_for(crs()), crs());
}

void BandReader::to_lonlat(std::span<Point> points) {
  const Session session;
  reproject(points, crs(), lonlat_for(crs()));
}

bool BandReader::is_geographic() const {
  const Session session;
  return has_crs() && OSRIsGeographic(crs().get()) != 0;
}

MapUnits BandReader::map_units() const {
  const Session session;
  if (!has_crs()) return {};
  OGRSpatialReferenceH system = crs().get();
  MapUnits units{(is_geographic() ? OSRGetAngularUnits : OSRGetLinearUnits)(system, nullptr)};
  if (!is_geographic() && OSRIsProjected(system) == 0) return units;
  const double inverse_flattening = OSRGetInvFlattening(system, nullptr);
  return {units.unit, OSRGetSemiMajor(system, nullptr),
          inverse_flattening == 0 ? 0 : 1 / inverse_flattening};
}

std::string BandReader::height_unit() const {
  const Session session;
  const char* const own = GDALGetRasterUnitType(band_);
  if (own != nullptr && *own != '\0') return own;
  if (!has_crs() || OSRIsVertical(crs().get()) == 0) return "";
  char* name = nullptr;
  OSRGetTargetLinearUnits(crs().get(), "VERT_CS", &name);
  return name != nullptr ? name : "";
}

bool BandReader::shares_crs_with(const Reader& other) const {
  const Session session;
  return !has_crs() || !other.has_crs() ||
         same_on_map(crs(), dynamic_cast<const BandReader&>(other).crs());
}

void BandReader::copy_georeferencing(GDALDatasetH target) const {
  GDALDatasetH source = dataset_.get();
  if (const char* const convention = GDALGetMetadataItem(source, GDALMD_AREA_OR_POINT, nullptr)) {
    GDALSetMetadataItem(target, GDALMD_AREA_OR_POINT, convention, nullptr);
  }
  if (has_crs()) GDALSetSpatialRef(target, crs().get());
  if (!layout_.transform && GDALGetGCPCount(source) > 0) {
    GDALSetGCPs2(target, GDALGetGCPCount(source), GDALGetGCPs(source),
                 GDALGetGCPSpatialRef(source));
  }
  if (CSLConstList rpc = GDALGetMetadata(source, "RPC")) GDALSetMetadata(target, rpc, "RPC");
  const char* const unit = GDALGetRasterUnitType(band_);
  if (unit != nullptr && *unit != '\0') GDALSetRasterUnitType(GDALGetRasterBand(target, 1), unit);
}

}  // namespace quintet::raster::gdal
