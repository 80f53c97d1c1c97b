#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace quintet::raster::gdal {

std::string encode_png(std::span<const std::uint8_t> rgba, std::size_t width, std::size_t height);

}  // namespace quintet::raster::gdal
