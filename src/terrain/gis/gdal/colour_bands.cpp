#include "terrain/gis/gdal/colour_bands.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <vector>

#include "quintet/error.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

constexpr int kColourBands = 3;

GDALColorTableH palette_of(GDALDatasetH dataset) {
  return GDALGetRasterColorTable(GDALGetRasterBand(dataset, 1));
}

}  // namespace

bool has_colours(GDALDatasetH dataset) {
  return GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)) == GDT_Byte &&
         (GDALGetRasterCount(dataset) >= kColourBands || palette_of(dataset) != nullptr);
}

ColourBands::ColourBands(GDALDatasetH dataset, terrain::ColourEncoding encoding,
                         const std::string& name)
    : dataset_(dataset), encoding_(encoding) {
  if (has_colours(dataset)) return;
  throw InputError(
      fmt::format("--encoding needs red, green and blue bands of bytes, and '{}' has none", name));
}

std::optional<Number> ColourBands::nodata() const {
  if (palette_of(dataset_) != nullptr) return std::nullopt;
  std::array<std::uint8_t, kColourBands> colour{};
  for (int i = 0; i < kColourBands; ++i) {
    int declared = 0;
    const double value = GDALGetRasterNoDataValue(GDALGetRasterBand(dataset_, i + 1), &declared);
    if (declared == 0 || !(value >= 0 && value <= UINT8_MAX)) return std::nullopt;
    colour[i] = static_cast<std::uint8_t>(value);
  }
  float height = 0;
  terrain::decode_colours(encoding_, colour, kColourBands, {&height, 1});
  return height;
}

bool ColourBands::read(const Window& window, float* heights) const {
  constexpr std::size_t kChannels = 4;
  const std::size_t count = window.shape.cells();
  std::vector<std::uint8_t> layer(count);
  std::vector<std::uint8_t> pixels(kChannels * count, UINT8_MAX);
  GDALColorTableH palette = palette_of(dataset_);
  for (int band = 0; band < (palette != nullptr ? 1 : kColourBands); ++band) {
    if (!transfer(GDALGetRasterBand(dataset_, band + 1), GF_Read, window, layer.data(), GDT_Byte)) {
      return false;
    }
    for (std::size_t i = 0; i < count; ++i) pixels[kChannels * i + band] = layer[i];
  }
  for (std::size_t i = 0; palette != nullptr && i < count; ++i) {
    GDALColorEntry colour{};  // An index past the palette's end stays transparent.
    GDALGetColorEntryAsRGB(palette, layer[i], &colour);
    std::size_t at = kChannels * i;
    for (const short channel : {colour.c1, colour.c2, colour.c3, colour.c4}) {
      pixels[at++] = static_cast<std::uint8_t>(channel);
    }
  }
  terrain::decode_colours(encoding_, pixels, kChannels, {heights, count});
  return true;
}

}  // namespace quintet::raster::gdal
