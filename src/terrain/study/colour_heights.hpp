#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace quintet::terrain {

/// The ways in which web map tiles keep a height in a pixel's red, green and blue.
enum class ColourEncoding { terrain_rgb, terrarium };

/// Their names, in that order.
inline constexpr std::array<std::string_view, 2> kColourEncodings = {"terrain-rgb", "terrarium"};

/// Throws: InputError unless `name` is one of `kColourEncodings`.
ColourEncoding colour_encoding_named(std::string_view name);

/// Stores the height of each pixel, in metres. A pixel is `channels` bytes in a row: red, green,
/// blue, and with 4 channels an alpha, where 0 gives NaN.
/// Requires: 3 or 4 channels, and as many pixels as `heights`.
void decode_colours(ColourEncoding encoding, std::span<const std::uint8_t> pixels,
                    std::size_t channels, std::span<float> heights);

}  // namespace quintet::terrain
