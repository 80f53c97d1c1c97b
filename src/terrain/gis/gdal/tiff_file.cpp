#include "terrain/gis/gdal/tiff_file.hpp"

#include <tiffio.h>

#include <array>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <new>
#include <system_error>

namespace quintet::raster::gdal {
namespace {

/// libtiff says only that a write failed, so the system's reason is preferred.
[[gnu::format(printf, 4, 0)]] int keep_tiff_complaint(TIFF* /*file*/, void* address,
                                                      const char* /*function*/, const char* format,
                                                      va_list arguments) {
  const int cause = errno;
  std::string& complaint = *static_cast<std::string*>(address);
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (complaint.empty()) {
    complaint = cause != 0 ? std::generic_category().message(cause) : text.data();
  }
  return 1;
}

}  // namespace

void TiffCloser::operator()(tiff* file) const { TIFFClose(file); }

TiffFile open_tiff(const std::string& path, bool for_update, std::string& complaint) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_complaint, &complaint);
  // It would warn of each GeoTIFF tag as unknown.
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  errno = 0;
  // With 'c' it does not present a large strip as several small ones, and with 'm' it maps no file.
  return TiffFile(TIFFOpenExt(path.c_str(), for_update ? "r+c" : "rcm", options.get()));
}

}  // namespace quintet::raster::gdal
