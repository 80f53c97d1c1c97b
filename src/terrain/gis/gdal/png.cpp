#include "terrain/gis/gdal/png.hpp"

#include <cpl_vsi.h>

#include "quintet/error.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {

std::string encode_png(std::span<const std::uint8_t> rgba, std::size_t width, std::size_t height) {
  constexpr int kChannels = 4;
  constexpr const char* kName = "/vsimem/picture.png";
  if (rgba.size() != width * height * kChannels) throw Error("a picture's size is not its pixels'");
  const Session session;
  const auto columns = static_cast<int>(width);
  const auto rows = static_cast<int>(height);
  const Dataset pixels(
      GDALCreate(GDALGetDriverByName("MEM"), "", columns, rows, kChannels, GDT_Byte, nullptr));
  if (pixels &&
      GDALDatasetRasterIO(pixels.get(), GF_Write, 0, 0, columns, rows,
                          const_cast<std::uint8_t*>(rgba.data()), columns, rows, GDT_Byte,
                          kChannels, nullptr, kChannels, columns * kChannels, 1) == CE_None) {
    const Dataset file(GDALCreateCopy(GDALGetDriverByName("PNG"), kName, pixels.get(), TRUE,
                                      nullptr, nullptr, nullptr));
  }
  vsi_l_offset size = 0;
  const GByte* const bytes = VSIGetMemFileBuffer(kName, &size, FALSE);
  std::string png = bytes != nullptr ? std::string(bytes, bytes + size) : "";
  VSIUnlink(kName);
  if (png.empty() || Session::failure()) {
    throw IoError("cannot make a PNG: " + Session::failure().value_or("GDAL gives no cause"));
  }
  return png;
}

}  // namespace quintet::raster::gdal
