#include "terrain/gis/gdal/raw_tiff.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <tiffio.h>

#include <cerrno>
#include <utility>

#include "quintet/error.hpp"

namespace quintet::raster::gdal {

RawTiff::RawTiff(const std::string& path, unsigned image, std::string shown_name)
    : shown_name_(std::move(shown_name)) {
  file_ = open_tiff(path, true, complaint_);
  require(file_ && (image == 0 || TIFFSetDirectory(file_.get(), image) != 0));
}

void RawTiff::add_compressed(std::uint64_t block, std::span<std::uint8_t> bytes) {
  const auto add = TIFFIsTiled(file_.get()) != 0 ? TIFFWriteRawTile : TIFFWriteRawStrip;
  errno = 0;
  require(add(file_.get(), static_cast<std::uint32_t>(block), bytes.data(), std::ssize(bytes)) > 0);
}

void RawTiff::add_plain(std::uint64_t block, std::span<std::uint8_t> bytes) {
  const auto add = TIFFIsTiled(file_.get()) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
  errno = 0;
  require(add(file_.get(), static_cast<std::uint32_t>(block), bytes.data(), std::ssize(bytes)) > 0);
}

void RawTiff::start_saving() {
  // A failure shows again when the file is flushed for good.
  sync_file_range(TIFFFileno(file_.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void RawTiff::finish() {
  errno = 0;
  require(TIFFFlush(file_.get()) != 0);
  file_.reset();
}

void RawTiff::require(bool succeeded) const {
  if (succeeded) return;
  throw IoError(fmt::format("cannot write '{}': {}", shown_name_,
                            complaint_.empty() ? "libtiff gives no cause" : complaint_));
}

}  // namespace quintet::raster::gdal
