#include "terrain/gis/gdal/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <string_view>

#include "common/core/parallel.hpp"
#include "terrain/gis/gdal/predictor.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

bool writes_rasters(GDALDriverH driver) {
  const auto item = [driver](const char* key) { return GDALGetMetadataItem(driver, key, nullptr); };
  return item(GDAL_DCAP_RASTER) != nullptr &&
         (item(GDAL_DCAP_CREATE) != nullptr || item(GDAL_DCAP_CREATECOPY) != nullptr);
}

bool writes_extension(GDALDriverH driver, const char* extension) {
  const char* const known = GDALGetMetadataItem(driver, GDAL_DMD_EXTENSIONS, nullptr);
  return known != nullptr && writes_rasters(driver) &&
         CPLStringList(CSLTokenizeString(known)).FindString(extension) >= 0;
}

GDALDriverH driver_named(const std::string& name) {
  GDALDriverH driver = GDALGetDriverByName(name.c_str());
  // A driver for a database or a service has no extension, and does not use GDAL's file layer.
  const bool writes_file = driver != nullptr && writes_rasters(driver) &&
                           !EQUAL(name.c_str(), "VRT") && !EQUAL(name.c_str(), "MEM") &&
                           (GDALGetMetadataItem(driver, GDAL_DCAP_VIRTUALIO, nullptr) != nullptr ||
                            GDALGetMetadataItem(driver, GDAL_DMD_EXTENSIONS, nullptr) != nullptr);
  if (writes_file) return driver;
  throw InputError(fmt::format(
      "--format: GDAL has no driver '{}' that stores cells in a file; try GTiff, COG or netCDF",
      name));
}

GDALDriverH driver_for(const std::string& name) {
  const std::string dotted = std::filesystem::path(name).extension();
  const char* const extension = dotted.empty() ? "tif" : dotted.c_str() + 1;
  if (EQUAL(extension, "flt")) return GDALGetDriverByName("EHdr");
  // A VRT holds no cells, only the names of other files.
  for (int i = 0; i < GDALGetDriverCount() && !EQUAL(extension, "vrt"); ++i) {
    if (writes_extension(GDALGetDriver(i), extension)) return GDALGetDriver(i);
  }
  throw InputError(fmt::format(
      "cannot write '{}': GDAL stores cells in no format that ends in {}; try .tif, .asc or .nc",
      name, dotted));
}

/// The fastest level of the one compression that every GIS reads.
CPLStringList tiff_defaults(CellType type, bool compress) {
  CPLStringList options;
  options.SetNameValue("TILED", "YES").SetNameValue("BIGTIFF", "IF_SAFER");
  if (compress) {
    options.SetNameValue("COMPRESS", "DEFLATE").SetNameValue("ZLEVEL", "1");
    options.SetNameValue("PREDICTOR",
                         std::to_string(static_cast<int>(predictor_for(type))).c_str());
  }
  if (type == CellType::int8 && stored_type(type) == GDT_Byte) {
    options.SetNameValue("PIXELTYPE", "SIGNEDBYTE");
  }
  return options;
}

CPLStringList user_options(const WriteRequest& request, GDALDriverH driver) {
  CPLStringList options;
  for (const std::string& option : request.options) {
    const std::size_t equals = option.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw InputError(fmt::format("--co takes KEY=VALUE, not '{}'", option));
    }
    options.SetNameValue(option.substr(0, equals).c_str(), option.c_str() + equals + 1);
  }
  CPLPushErrorHandler(CPLQuietErrorHandler);
  const bool valid = GDALValidateCreationOptions(driver, options.List()) != 0;
  CPLPopErrorHandler();
  if (!valid) throw InputError(fmt::format("--co: {}", CPLGetLastErrorMsg()));
  return options;
}

/// Whether any of `options` may bear on the bytes of a block.
bool bears_on_blocks(CPLStringList options) {
  for (const char* const key : {"BIGTIFF", "TILED", "TFW", "PROFILE", "GEOTIFF_VERSION"}) {
    options.SetNameValue(key, nullptr);
  }
  return !options.empty();
}

/// Whether the blocks of such a GeoTIFF can be made one by one, as windows come. Those of another
/// shape would be written in parts, again and again, and JPEG's share their tables.
bool allows_direct_writing(const CPLStringList& options) {
  const auto has = [&options](const char* key) { return options.FindName(key) >= 0; };
  return options.FetchBool("TILED", true) && !has("BLOCKXSIZE") && !has("BLOCKYSIZE") &&
         !has("COPY_SRC_OVERVIEWS") && !has("STREAMABLE_OUTPUT") &&
         !EQUAL(options.FetchNameValueDef("COMPRESS", ""), "JPEG");
}

/// Square tiles, except on a long and thin raster, where those would be mostly padding.
void fit_blocks(const WriteRequest& request, bool may_use_strips, Format& format) {
  constexpr std::uint64_t kTileStep = 16;  // TIFF's tiles are multiples of this each way.
  const auto [rows, columns] = request.layout.shape;
  const std::uint64_t row_bytes = columns * terrain::size_of(request.layout.type);
  const auto fitted = [](std::uint64_t side) {
    return std::min(kBlockSide, (side + kTileStep - 1) / kTileStep * kTileStep);
  };
  Shape& block = format.block;
  block = {kBlockSide, kBlockSide};
  if (std::max(rows, columns) > kBlockSide) {
    block = {fitted(rows), fitted(columns)};
    // A flat raster's strips are held until the last window, and each is compressed whole.
    constexpr std::uint64_t kMostStripBytes = 1 << 28;
    const bool flat = rows < kTileStep && (rows + 5) * row_bytes <= request.memory &&
                      row_bytes <= kMostStripBytes;
    format.tiled = !may_use_strips || !(flat || columns < kTileStep);
    if (!format.tiled) block = {flat ? 1 : kBlockSide, columns};
  }
  // Most drivers copy row by row, and would decode each tile of a draft once for each of its rows
  // unless the cache holds a whole row of tiles.
  while (format.needs_draft && format.tiled && block.rows > kTileStep &&
         block.rows * row_bytes > request.memory) {
    block.rows = std::bit_floor(block.rows - 1);
  }
  format.tiff_options.SetNameValue("TILED", format.tiled ? "YES" : "NO");
  format.tiff_options.SetNameValue("BLOCKYSIZE", std::to_string(block.rows).c_str());
  if (format.tiled) {
    format.tiff_options.SetNameValue("BLOCKXSIZE", std::to_string(block.columns).c_str());
  }
}

/// The cells in a block of the copy: as its options say, and no fewer than a row.
double copy_block_cells(const CPLStringList& options, bool is_tiff, Shape shape) {
  const auto side = [&options](const char* key) {
    const char* const square = options.FetchNameValueDef("BLOCKSIZE", "256");
    return std::abs(CPLAtof(options.FetchNameValueDef(key, square)));
  };
  const auto columns = static_cast<double>(shape.columns);
  if (!is_tiff || options.FetchBool("TILED", true)) {
    return std::max(side("BLOCKXSIZE") * side("BLOCKYSIZE"), is_tiff ? 0 : columns);
  }
  const double rows = options.FindName("BLOCKYSIZE") >= 0 ? side("BLOCKYSIZE") : 1;
  return std::min(rows, static_cast<double>(shape.rows)) * columns;
}

void plan_copy(const WriteRequest& request, bool is_tiff, Format& format) {
  // GDAL and libtiff hold a block this many times over, and more for each thread.
  constexpr double kCopies = 6;
  constexpr double kCopiesPerThread = 4;
  constexpr double kMostBytes = 1e18;
  const Layout& layout = request.layout;
  const double block = copy_block_cells(format.copy_options, is_tiff, layout.shape) *
                       static_cast<double>(terrain::size_of(layout.type));
  const char* const known = GDALGetDriverCreationOptionList(format.driver);
  if (known != nullptr && std::string_view(known).find("NUM_THREADS") != std::string_view::npos) {
    const double room = static_cast<double>(request.memory) / (kCopiesPerThread * block + 1);
    format.copy_threads =
        static_cast<unsigned>(std::clamp<double>(room, 1, thread_count(request.control)));
  }
  const double copies =
      kCopies + (format.copy_threads > 1 ? kCopiesPerThread * format.copy_threads : 0);
  format.copy_bytes = static_cast<std::uint64_t>(std::min(copies * block, kMostBytes));
}

}  // namespace

Format format_for(const WriteRequest& request) {
  Format format;
  format.driver =
      request.format.empty() ? driver_for(request.shown_name) : driver_named(request.format);
  CPLStringList asked = user_options(request, format.driver);
  asked.SetNameValue("NUM_THREADS", nullptr);  // The request's own threads count.
  const bool is_tiff = format.driver == GDALGetDriverByName("GTiff");
  const CellType type = request.layout.type;

  CPLStringList options;
  if (is_tiff) options = tiff_defaults(type, asked.FindName("COMPRESS") < 0);
  if (format.driver == GDALGetDriverByName("COG") && asked.FindName("COMPRESS") < 0) {
    options.SetNameValue("COMPRESS", "DEFLATE").SetNameValue("LEVEL", "1");
    options.SetNameValue("PREDICTOR", "YES").SetNameValue("BIGTIFF", "IF_SAFER");
  }
  // GDAL's cubic overviews would overshoot, and show negative depths along a shore.
  if (format.driver == GDALGetDriverByName("COG")) options.SetNameValue("RESAMPLING", "NEAREST");
  // libtiff 4.5 garbles cells with the floating-point predictor in the other byte order.
  if (is_floating(type) && asked.FindName("ENDIANNESS") >= 0) {
    options.SetNameValue("PREDICTOR", nullptr);
  }
  for (int i = 0; i < asked.size(); ++i) {
    const std::string option = asked[i];
    const std::size_t equals = option.find('=');
    options.SetNameValue(option.substr(0, equals).c_str(), option.c_str() + equals + 1);
  }
  format.needs_draft = !is_tiff || !allows_direct_writing(options);
  format.own_deflate = format.needs_draft || !bears_on_blocks(asked);
  format.tiff_options = format.needs_draft ? tiff_defaults(type, true) : options;
  fit_blocks(request, format.needs_draft || asked.FindName("TILED") < 0, format);
  if (format.needs_draft) {
    format.copy_options = options;
    plan_copy(request, is_tiff, format);
  }
  return format;
}

}  // namespace quintet::raster::gdal
