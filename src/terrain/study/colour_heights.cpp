#include "terrain/study/colour_heights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::terrain {

ColourEncoding colour_encoding_named(std::string_view name) {
  const auto* const found = std::ranges::find(kColourEncodings, name);
  if (found == kColourEncodings.end()) {
    throw InputError(
        fmt::format("the encoding is terrain-rgb or terrarium, not {}", notation::quote(name)));
  }
  return static_cast<ColourEncoding>(found - kColourEncodings.begin());
}

void decode_colours(ColourEncoding encoding, std::span<const std::uint8_t> pixels,
                    std::size_t channels, std::span<float> heights) {
  // The three bytes are one number. Terrain-RGB counts tenths of a metre from -10,000 m, and
  // Terrarium counts 256ths from -32,768 m.
  const bool tenths = encoding == ColourEncoding::terrain_rgb;
  const int sea_level = tenths ? 10'000 * 10 : 32'768 * 256;
  const float steps_per_metre = tenths ? 10 : 256;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const std::uint8_t* const pixel = &pixels[i * channels];
    const int steps = (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) - sea_level;
    heights[i] = channels == 4 && pixel[3] == 0 ? std::numeric_limits<float>::quiet_NaN()
                                                : static_cast<float>(steps) / steps_per_metre;
  }
}

}  // namespace quintet::terrain
