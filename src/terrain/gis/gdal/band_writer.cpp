#include "terrain/gis/gdal/band_writer.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <limits>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/core/descriptor.hpp"
#include "terrain/gis/gdal/band_reader.hpp"

namespace quintet::raster::gdal {
namespace {

void set_nodata(GDALRasterBandH band, CellType type, Number value) {
  if (type == CellType::int64) {
    GDALSetRasterNoDataValueAsInt64(band, static_cast<std::int64_t>(value));
  } else if (type == CellType::uint64) {
    GDALSetRasterNoDataValueAsUInt64(band, static_cast<std::uint64_t>(value));
  } else {
    GDALSetRasterNoDataValue(band, static_cast<double>(value));
  }
}

bool covers_whole_blocks(const Window& window, const Layout& layout) {
  const auto is_seam = [](std::size_t at, std::size_t end) {
    return at % kBlockSide == 0 || at == end;
  };
  return window.origin.row % kBlockSide == 0 && window.origin.column % kBlockSide == 0 &&
         is_seam(window.origin.row + window.shape.rows, layout.shape.rows) &&
         is_seam(window.origin.column + window.shape.columns, layout.shape.columns);
}

template <class T>
std::vector<T> without_gaps(const T* cells, Shape shape, std::size_t stride) {
  std::vector<T> packed(shape.cells());
  for (std::size_t row = 0; row < shape.rows; ++row) {
    std::copy_n(cells + row * stride, shape.columns, packed.data() + row * shape.columns);
  }
  return packed;
}

/// Why a file of `folder` cannot grow by a byte, if one cannot. GDAL leaves many writes unchecked,
/// those of sidecars above all, and that is the trace of one that ran out of room.
std::optional<std::string> lack_of_room(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const Descriptor file(::open(entry.path().c_str(), O_WRONLY | O_CLOEXEC));
    if (!file) continue;
    const off_t size = lseek(file.get(), 0, SEEK_END);
    if (pwrite(file.get(), "", 1, size) != 1 || ftruncate(file.get(), size) != 0) {
      return std::generic_category().message(errno);
    }
  }
  return std::nullopt;
}

int report_copying(double share, const char* /*message*/, void* control_address) {
  const Control& control = *static_cast<const Control*>(control_address);
  constexpr std::uint64_t kSteps = 1000;
  control.report({"converting", static_cast<std::uint64_t>(share * kSteps), kSteps});
  return control.is_cancelled() ? FALSE : TRUE;
}

}  // namespace

BandWriter::BandWriter(WriteRequest request) : request_(std::move(request)) {
  const Session session;
  const Layout& layout = request_.layout;
  format_ = format_for(request_);
  tiff_path_ = request_.path.string() + (format_.needs_draft ? ".draft" : "");
  tiff_.reset(GDALCreate(GDALGetDriverByName("GTiff"), tiff_path_.c_str(),
                         static_cast<int>(layout.shape.columns),
                         static_cast<int>(layout.shape.rows), 1, stored_type(layout.type),
                         format_.tiff_options.List()));
  if (!tiff_) fail();
  band_ = GDALGetRasterBand(tiff_.get(), 1);
  describe();
  if (Session::failure()) fail();
}

void BandWriter::describe() {
  const Layout& layout = request_.layout;
  if (const auto* const like = dynamic_cast<const BandReader*>(request_.georeferenced_like)) {
    like->copy_georeferencing(tiff_.get());
  }
  std::optional<Affine> transform = layout.transform;
  // An ASCII grid must lie somewhere, and GDAL would take it for south-up and turn it over.
  if (!transform && format_.driver == GDALGetDriverByName("AAIGrid")) {
    transform = Affine{{0, 1, 0, layout.size().y, 0, -1}};
  }
  if (transform) GDALSetGeoTransform(tiff_.get(), transform->terms.data());
  if (layout.nodata) set_nodata(band_, layout.type, *layout.nodata);
  if (layout.scale != 1 || layout.offset != 0) {
    GDALSetRasterScale(band_, layout.scale);
    GDALSetRasterOffset(band_, layout.offset);
  }
  if (layout.masked) GDALCreateDatasetMaskBand(tiff_.get(), GMF_PER_DATASET);
}

void BandWriter::write_band(GDALRasterBandH band, const Window& window, void* cells,
                            GDALDataType type) {
  if (!transfer(band, GF_Write, window, cells, type)) fail();
  // Flushing at once leaves the block cache to the input.
  if (covers_whole_blocks(window, request_.layout) &&
      (GDALFlushRasterCache(band) != CE_None || Session::failure())) {
    fail();
  }
}

void BandWriter::write(const Window& window, const terrain::GridView& cells) {
  const Layout& layout = request_.layout;
  const Session session;
  with_cell_type(layout.type, [&]<class T>(T) {
    std::vector<T> stored =
        without_gaps(static_cast<const T*>(cells.cells()), window.shape, cells.stride());
    if constexpr (std::is_floating_point_v<T>) {
      const auto is_nan = [](T cell) { return std::isnan(cell); };
      if (layout.nodata) {
        const auto hole = static_cast<T>(*layout.nodata);
        for (T& cell : stored) cell = is_nan(cell) ? hole : cell;
      } else {
        wrote_nan_ = wrote_nan_ || std::ranges::any_of(stored, is_nan);
      }
    }
    write_band(band_, window, stored.data(), stored_type(layout.type));
  });
  if (layout.masked) {
    auto opacity = without_gaps(cells.valid().bytes, window.shape, cells.valid().stride);
    for (std::uint8_t& byte : opacity) byte = byte != 0 ? 255 : 0;
    write_band(GDALGetMaskBand(band_), window, opacity.data(), GDT_Byte);
  }
}

void BandWriter::finish() {
  const Session session;
  GDALFlushCache(tiff_.get());
  if (wrote_nan_ && !request_.layout.nodata) {
    GDALSetRasterNoDataValue(band_, std::numeric_limits<double>::quiet_NaN());
  }
  tiff_.reset();
  require_room();
  if (Session::failure()) fail();
  if (!format_.needs_draft) return;
  copy_draft();
  require_faithful_copy(tiff_path_, request_);
  GDALDeleteDataset(GDALGetDriverByName("GTiff"), tiff_path_.c_str());
}

void BandWriter::copy_draft() {
  const Dataset draft(GDALOpen(tiff_path_.c_str(), GA_ReadOnly));
  if (!draft) fail();
  Dataset copy(GDALCreateCopy(format_.driver, request_.path.c_str(), draft.get(), TRUE,
                              format_.copy_options.List(), report_copying, &request_.control));
  const bool made = copy != nullptr;
  copy.reset();
  request_.control.throw_if_cancelled();
  require_room();
  if (!made && !Session::failure() && *CPLGetLastErrorMsg() != '\0') {
    // A driver that cannot hold the raster may give its reason as a mere warning.
    throw InputError(fmt::format("cannot write '{}': {}; write a .tif", request_.shown_name,
                                 CPLGetLastErrorMsg()));
  }
  if (!made || Session::failure()) fail();
}

void BandWriter::require_room() const {
  if (const auto cause = lack_of_room(request_.path.parent_path())) {
    throw IoError(fmt::format("cannot write '{}': {}", request_.shown_name, *cause));
  }
}

void BandWriter::fail() const {
  Session::throw_if_out_of_memory();
  throw IoError(
      fmt::format("cannot write '{}': {}", request_.shown_name,
                  Session::failure().value_or("GDAL gives no cause; the disk may be full")));
}

}  // namespace quintet::raster::gdal
