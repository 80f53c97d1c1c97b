#include "terrain/gis/gdal/band_writer.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <limits>
#include <system_error>
#include <utility>

#include "common/core/descriptor.hpp"
#include "common/core/threads.hpp"
#include "terrain/gis/gdal/band_reader.hpp"
#include "terrain/gis/gdal/read_back.hpp"

namespace quintet::raster::gdal {
namespace {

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
  // Otherwise GDAL would write every block as it closes the file.
  CPLStringList options = format_.tiff_options;
  options.SetNameValue("SPARSE_OK", "YES");
  tiff_.reset(GDALCreate(
      GDALGetDriverByName("GTiff"), tiff_path_.c_str(), static_cast<int>(layout.shape.columns),
      static_cast<int>(layout.shape.rows), 1, stored_type(layout.type), options.List()));
  if (!tiff_) fail();
  band_ = GDALGetRasterBand(tiff_.get(), 1);
  describe();
  close_tiff();
  blocks_ = std::make_unique<BlockWriter>(tiff_path_, request_, format_);
  cost_ = {blocks_->bytes_held(), format_.copy_bytes};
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

void BandWriter::close_tiff() {
  tiff_.reset();
  require_room();
  if (Session::failure()) fail();
}

void BandWriter::write(const Window& window, const CellSource& source) {
  const std::scoped_lock lock(mutex_);
  blocks_->write(window, source);
}

void BandWriter::finish() {
  blocks_->finish();
  const bool has_undeclared_holes = blocks_->wrote_nan() && !request_.layout.nodata;
  blocks_.reset();
  const Session session;
  if (has_undeclared_holes) {
    tiff_.reset(GDALOpen(tiff_path_.c_str(), GA_Update));
    if (!tiff_) fail();
    GDALSetRasterNoDataValue(GDALGetRasterBand(tiff_.get(), 1),
                             std::numeric_limits<double>::quiet_NaN());
    close_tiff();
  }
  if (!format_.needs_draft) return;
  copy_draft();
  require_faithful_copy(tiff_path_, request_);
  GDALDeleteDataset(GDALGetDriverByName("GTiff"), tiff_path_.c_str());
}

void BandWriter::copy_draft() {
  const Dataset draft(GDALOpen(tiff_path_.c_str(), GA_ReadOnly));
  if (!draft) fail();
  // Nothing else starts a thread from here on, so GDAL will get those that could be started now.
  CPLStringList options = format_.copy_options;
  if (format_.copy_threads > 1 && can_start_threads(format_.copy_threads)) {
    options.SetNameValue("NUM_THREADS", std::to_string(format_.copy_threads).c_str());
  }
  Dataset copy(GDALCreateCopy(format_.driver, request_.path.c_str(), draft.get(), TRUE,
                              options.List(), report_copying, &request_.control));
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
