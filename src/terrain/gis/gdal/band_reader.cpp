#include "terrain/gis/gdal/band_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "terrain/gis/gdal/opening.hpp"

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
    control.warn(fmt::format("'{}' has {} bands; reading band 1 (--band chooses)", name, count));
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

/// The cell that a declared nodata value means, if any cell of this type can.
std::optional<Number> fitted_nodata(std::optional<Number> declared, CellType type) {
  if (!declared) return std::nullopt;
  Number value = *declared;
  if (type == CellType::int8 && value >= 128 && value <= 255) value -= 256;
  return with_cell_type(type, [value]<class T>(T) -> std::optional<Number> {
    const Number nearest =
        std::clamp<Number>(value, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
    if constexpr (std::is_floating_point_v<T>) {
      return std::isfinite(value) ? static_cast<T>(nearest) : value;
    }
    return nearest == std::trunc(value) && nearest == value ? std::optional(value) : std::nullopt;
  });
}

/// Headers round values such as -3.4028235e38 in many ways, so there a near miss counts too.
template <class T>
void nodata_to_nan(std::span<T> cells, Number nodata) {
  const Number slack = std::abs(nodata) > 1e30L ? 1e-5L : 0;
  const Number finite =
      std::clamp<Number>(nodata, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
  const auto bound = [finite](Number factor) {
    const Number value = finite * factor;
    const bool overflows = std::abs(value) > std::numeric_limits<T>::max();
    return static_cast<T>(overflows ? value * std::numeric_limits<Number>::infinity() : value);
  };
  const T low = std::min(bound(1 - slack), bound(1 + slack));
  const T high = std::max(bound(1 - slack), bound(1 + slack));
  for (T& cell : cells) {
    cell = cell >= low && cell <= high ? std::numeric_limits<T>::quiet_NaN() : cell;
  }
}

std::optional<Affine> transform_of(GDALDatasetH dataset) {
  Affine transform;
  const bool known = GDALGetGeoTransform(dataset, transform.terms.data()) == CE_None;
  // Several drivers answer with the identity where they know nothing.
  const bool placed = known && transform.is_invertible() &&
                      (transform.terms != Affine().terms || GDALGetSpatialRef(dataset) != nullptr);
  return placed ? std::optional(transform) : std::nullopt;
}

}  // namespace

BandReader::BandReader(std::string name, std::optional<int> band, const Control& control)
    : name_(std::move(name)) {
  const Session session;
  dataset_ = open_dataset(name_);
  band_ = chosen_band(dataset_.get(), band, name_, control);
  decoders_ = std::make_unique<Decoders>(band_, control);
  if (is_ascii_grid(dataset_.get())) ascii_.emplace(dataset_.get());
  find_masks();
  layout_.shape.rows = GDALGetRasterYSize(dataset_.get());
  layout_.shape.columns = GDALGetRasterXSize(dataset_.get());
  layout_.type = ascii_ ? ascii_->type() : cell_type_of(band_, name_);
  layout_.nodata = fitted_nodata(ascii_ ? ascii_->nodata() : declared_nodata(band_), layout_.type);
  layout_.masked = !masks_.empty() && !layout_.nodata && !is_floating(layout_.type);
  layout_.scale = GDALGetRasterScale(band_, nullptr);
  layout_.offset = GDALGetRasterOffset(band_, nullptr);
  layout_.transform = transform_of(dataset_.get());
  if (Session::met_early_end()) throw_read_failure(name_);
  if (!std::isnormal(layout_.scale) || !std::isfinite(layout_.offset)) {
    throw InputError(fmt::format("'{}' has scale {} and offset {}, which give no heights", name_,
                                 layout_.scale, layout_.offset));
  }
  files_ = checked_files(dataset_.get());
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
  int columns = 1;
  int rows = 1;
  GDALGetBlockSize(band_, &columns, &rows);
  return {static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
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
    } else if (!decoders_->read(window, cells, stored_type(layout_.type))) {
      throw_read_failure(name_);
    }
  }
  if (!own_mask.empty()) read_valid(window, own_mask.data());
  with_cell_type(layout_.type, [&]<class T>(T) {
    const std::span typed(static_cast<T*>(cells), count);
    T hole = std::numeric_limits<T>::quiet_NaN();
    if constexpr (std::is_floating_point_v<T>) {
      if (layout_.nodata) nodata_to_nan(typed, *layout_.nodata);
    } else {
      hole = static_cast<T>(layout_.nodata.value_or(0));
    }
    for (std::size_t i = 0; i < own_mask.size(); ++i) typed[i] = own_mask[i] != 0 ? typed[i] : hole;
  });
}

const Crs& BandReader::crs() const {
  const Session session;
  if (!crs_) crs_ = crs_of(dataset_.get());
  return *crs_;
}

void BandReader::from_lonlat(std::span<Point> points) {
  const Session session;
  reproject(points, wgs84(), crs());
}

void BandReader::to_lonlat(std::span<Point> points) {
  const Session session;
  reproject(points, crs(), wgs84());
}

bool BandReader::is_geographic() const {
  const Session session;
  return has_crs() && OSRIsGeographic(crs().get()) != 0;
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
