#include "terrain/gis/gdal/session.hpp"

#include <cpl_conv.h>
#include <cpl_error.h>
#include <fmt/format.h>

#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "quintet/error.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::raster::gdal {
namespace {

/// GDAL's own worker threads report here too, so this has a lock apart from the session's.
struct Reports {
  std::mutex mutex;
  std::optional<std::string> failure;
  bool network = false;
  bool early_end = false;
  bool out_of_memory = false;
};

/// Never destroyed, since GDAL may still report as the process ends.
Reports& reports() {
  static auto* const instance = new Reports;
  return *instance;
}

std::recursive_mutex& session_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

void gather_report(CPLErr severity, CPLErrorNum number, const char* text) {
  if (severity == CE_Fatal && number == CPLE_OutOfMemory) {
    // GDAL aborts when this returns. No output has its final name yet.
    constexpr int kLimitReached = 3;
    std::fputs("error: out of memory in GDAL\n", stderr);
    std::_Exit(kLimitReached);
  }
  std::string_view message = text;
  // Some drivers add the system's last error even when there was none.
  if (message.ends_with("Success")) {
    message = message.substr(0, message.find_last_not_of(":\n ", message.size() - 8) + 1);
  }
  // libtiff only warns when a file ends within its tags, and goes on without the nodata value.
  const bool early_end = message.find("IO error during reading") != std::string_view::npos;
  const bool network = message.find(kLocalOnly) != std::string_view::npos;
  if (severity < CE_Failure && !early_end) return;
  Reports& seen = reports();
  const std::scoped_lock lock(seen.mutex);
  if (!seen.failure || (network && !seen.network)) seen.failure = message;
  seen.network |= network;
  seen.early_end |= early_end;
  seen.out_of_memory |= number == CPLE_OutOfMemory;
}

}  // namespace

void start_session() {
  CPLSetErrorHandler(gather_report);
  // These reach the parts of a mosaic too, which GDAL opens by itself.
  CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
  CPLSetConfigOption("GRASSASCIIGRID_DATATYPE", "Float64");
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
  CPLSetConfigOption("GTIFF_IGNORE_READ_ERRORS", "NO");
  // In one big read, GDAL takes the missing end of a raw file for zeros.
  CPLSetConfigOption("GDAL_ONE_BIG_READ", "NO");
  // Otherwise GDAL hides the vertical system of a GeoTIFF 1.0.
  CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
  CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
  CPLSetConfigOption("GDAL_MAX_DATASET_POOL_SIZE", "32");
  CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
  CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
  // GDAL waits for ever for a thread that it could not start, and it does not heed --threads.
  CPLSetConfigOption("GDAL_NUM_THREADS", "1");
  CPLSetConfigOption("VRT_NUM_THREADS", "1");
  refuse_network();
}

Session::Session() : lock_(session_mutex()) { forget(); }

std::optional<std::string> Session::failure() {
  const std::scoped_lock lock(reports().mutex);
  return reports().failure;
}

void Session::forget() {
  CPLErrorReset();
  Reports& seen = reports();
  const std::scoped_lock lock(seen.mutex);
  seen.failure.reset();
  seen.network = seen.early_end = seen.out_of_memory = false;
}

bool Session::needed_network() {
  const std::scoped_lock lock(reports().mutex);
  return reports().network;
}

bool Session::met_early_end() {
  const std::scoped_lock lock(reports().mutex);
  return reports().early_end;
}

void Session::throw_if_out_of_memory() {
  const std::scoped_lock lock(reports().mutex);
  if (reports().out_of_memory) throw LimitError("out of memory in GDAL: " + *reports().failure);
}

void report_network_source(std::string_view source) {
  const std::string message = fmt::format("'{}' is a network source. {}", source, kLocalOnly);
  CPLError(CE_Failure, CPLE_OpenFailed, "%s", message.c_str());
}

void Closer::operator()(GDALDatasetH dataset) const {
  const std::scoped_lock lock(session_mutex());
  GDALClose(dataset);
}

void Closer::operator()(VSILFILE* file) const { VSIFCloseL(file); }

std::string_view driver_name(GDALDatasetH dataset) {
  GDALDriverH driver = GDALGetDatasetDriver(dataset);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

void require_side_in_range(const std::string& name, double side) {
  if (std::abs(side) <= INT_MAX) return;
  throw LimitError(
      fmt::format("'{}' claims a side of {:.0f} cells; the limit is {}", name, side, INT_MAX));
}

GDALDataType stored_type(CellType type) {
  switch (type) {
    case CellType::int8:
#if GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 7, 0)
      return GDT_Int8;
#endif
    case CellType::uint8:
      return GDT_Byte;
    case CellType::int16:
      return GDT_Int16;
    case CellType::uint16:
      return GDT_UInt16;
    case CellType::int32:
      return GDT_Int32;
    case CellType::uint32:
      return GDT_UInt32;
    case CellType::int64:
      return GDT_Int64;
    case CellType::uint64:
      return GDT_UInt64;
    case CellType::float32:
      return GDT_Float32;
    case CellType::float64:
      break;
  }
  return GDT_Float64;
}

Shape shape_of(GDALDatasetH dataset) {
  return {static_cast<std::uint64_t>(GDALGetRasterYSize(dataset)),
          static_cast<std::uint64_t>(GDALGetRasterXSize(dataset))};
}

Shape block_of(GDALRasterBandH band) {
  int columns = 1;
  int rows = 1;
  GDALGetBlockSize(band, &columns, &rows);
  return {static_cast<std::uint64_t>(rows > 0 ? rows : 1),
          static_cast<std::uint64_t>(columns > 0 ? columns : 1)};
}

void set_nodata(GDALRasterBandH band, CellType type, Number value) {
  if (type == CellType::int64) {
    GDALSetRasterNoDataValueAsInt64(band, static_cast<std::int64_t>(value));
  } else if (type == CellType::uint64) {
    GDALSetRasterNoDataValueAsUInt64(band, static_cast<std::uint64_t>(value));
  } else {
    GDALSetRasterNoDataValue(band, static_cast<double>(value));
  }
}

bool transfer(GDALRasterBandH band, GDALRWFlag direction, const Window& window, void* cells,
              GDALDataType type, std::size_t stride) {
  const auto row_bytes = static_cast<GSpacing>(stride) * GDALGetDataTypeSizeBytes(type);
  const auto columns = static_cast<int>(window.shape.columns);
  const auto rows = static_cast<int>(window.shape.rows);
  const CPLErr result = GDALRasterIOEx(band, direction, static_cast<int>(window.origin.column),
                                       static_cast<int>(window.origin.row), columns, rows, cells,
                                       columns, rows, type, 0, row_bytes, nullptr);
  return result == CE_None && !Session::failure();
}

}  // namespace quintet::raster::gdal
