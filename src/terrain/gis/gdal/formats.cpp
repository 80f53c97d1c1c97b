#include "terrain/gis/gdal/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "terrain/gis/gdal/band_reader.hpp"

namespace quintet::raster::gdal {
namespace {

bool writes_extension(GDALDriverH driver, const char* extension) {
  const auto item = [driver](const char* key) { return GDALGetMetadataItem(driver, key, nullptr); };
  return item(GDAL_DCAP_RASTER) != nullptr && item(GDAL_DMD_EXTENSIONS) != nullptr &&
         (item(GDAL_DCAP_CREATE) != nullptr || item(GDAL_DCAP_CREATECOPY) != nullptr) &&
         CPLStringList(CSLTokenizeString(item(GDAL_DMD_EXTENSIONS))).FindString(extension) >= 0;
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
CPLStringList tiff_defaults(const WriteRequest& request, bool compress) {
  const CellType type = request.layout.type;
  CPLStringList options;
  options.SetNameValue("TILED", "YES").SetNameValue("BIGTIFF", "IF_SAFER");
  if (compress) {
    options.SetNameValue("COMPRESS", "DEFLATE").SetNameValue("ZLEVEL", "1");
    // Only recent readers undo a predictor on 64-bit integers.
    if (is_floating(type)) options.SetNameValue("PREDICTOR", "3");
    if (!is_floating(type) && terrain::size_of(type) < 8) options.SetNameValue("PREDICTOR", "2");
  }
  // Each thread holds a few blocks, and beyond this many the disk sets the pace.
  constexpr unsigned kMostThreads = 8;
  const unsigned asked = request.control.threads;
  const unsigned threads = asked != 0 ? asked : std::thread::hardware_concurrency();
  if (threads > 1) {
    options.SetNameValue("NUM_THREADS", std::to_string(std::min(threads, kMostThreads)).c_str());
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

std::vector<Number> row_of(BandReader& reader, std::size_t row) {
  const Layout& layout = reader.layout();
  const Window window{{row, 0}, {1, layout.shape.columns}};
  std::vector<std::uint8_t> valid(layout.shape.columns, 1);
  if (layout.masked) reader.read_valid(window, valid.data());
  std::vector<Number> values(layout.shape.columns, std::numeric_limits<Number>::quiet_NaN());
  with_cell_type(layout.type, [&]<class T>(T) {
    std::vector<T> cells(layout.shape.columns);
    reader.read(window, cells.data());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (valid[i] != 0 && cells[i] != layout.nodata) values[i] = cells[i];
    }
  });
  return values;
}

/// What the copy has lost, or "".
std::string loss_in_copy(BandReader& draft, BandReader& copy, const Control& control) {
  const Layout& given = draft.layout();
  const Layout& kept = copy.layout();
  if (kept.shape != given.shape) return "size";
  bool flipped = false;  // Some formats know only north-up.
  if (given.transform) {
    if (!kept.transform) return "georeferencing";
    Affine expected = *given.transform;
    flipped = (expected.terms[5] > 0) != (kept.transform->terms[5] > 0);
    if (flipped) {
      expected.terms[3] += expected.terms[5] * given.size().y;
      expected.terms[5] = -expected.terms[5];
    }
    if (!expected.matches(*kept.transform, given.size())) return "georeferencing";
  }
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(a); };
  const auto same = [](Number a, Number b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  std::string loss =
      near(given.scale, kept.scale) && near(given.offset, kept.offset) ? "" : "scale and offset";
  for (std::size_t row = 0; row < given.shape.rows; ++row) {
    control.throw_if_cancelled();
    const std::vector<Number> read_back = row_of(copy, row);
    if (!std::ranges::equal(row_of(draft, flipped ? given.shape.rows - 1 - row : row), read_back,
                            same)) {
      loss = "cells";
    }
  }
  return loss;
}

}  // namespace

Format format_for(const WriteRequest& request) {
  Format format;
  format.driver = driver_for(request.shown_name);
  const CPLStringList asked = user_options(request, format.driver);
  const bool is_tiff = format.driver == GDALGetDriverByName("GTiff");
  const auto has = [&asked](const char* key) { return asked.FindName(key) >= 0; };

  CPLStringList options = is_tiff ? tiff_defaults(request, !has("COMPRESS")) : CPLStringList();
  for (int i = 0; i < asked.size(); ++i) {
    const std::string option = asked[i];
    const std::size_t equals = option.find('=');
    options.SetNameValue(option.substr(0, equals).c_str(), option.c_str() + equals + 1);
  }
  // Blocks of another shape would be written in parts, again and again.
  format.needs_draft = !is_tiff || !options.FetchBool("TILED", true) || has("BLOCKXSIZE") ||
                       has("BLOCKYSIZE") || has("COPY_SRC_OVERVIEWS");
  format.tiff_options = format.needs_draft ? tiff_defaults(request, true) : options;
  format.copy_options = options;
  // Every block is written as it comes, so that closing a file that was given up is instant.
  // Otherwise GDAL would first write all the blocks that are missing.
  if (format.needs_draft || !has("SPARSE_OK")) {
    format.tiff_options.SetNameValue("SPARSE_OK", "YES");
    format.tiff_options.SetNameValue("@WRITE_EMPTY_TILES_SYNCHRONOUSLY", "YES");
  }
  return format;
}

void require_faithful_copy(const std::string& draft, const WriteRequest& request) {
  std::string loss;
  try {
    BandReader given(draft, 1, {});
    BandReader copy(request.path, 1, {});
    loss = loss_in_copy(given, copy, request.control);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw IoError(
        fmt::format("cannot write '{}': it does not read back, so the disk may be full: {}",
                    request.shown_name, error.what()));
  }
  if (loss.empty()) return;
  const std::string fault = fmt::format("the format of '{}' does not keep this raster's {} exactly",
                                        request.shown_name, loss);
  if (request.options.empty()) throw InputError(fault + "; write a .tif");
  request.control.warn(fault);
}

}  // namespace quintet::raster::gdal
