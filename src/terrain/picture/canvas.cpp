#include "terrain/picture/canvas.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace quintet::picture {

Rgb Rgb::of(std::string_view hex) {
  unsigned bits = 0;
  std::from_chars(hex.begin() + 1, hex.end(), bits, 16);
  const auto channel = [bits](int shift) { return static_cast<double>(bits >> shift & 255); };
  return {channel(16), channel(8), channel(0)};
}

Rgb Rgb::toward(Rgb other, double share) const {
  share = share > 0 ? std::min(share, 1.0) : 0;  // Infinite heights can make it NaN.
  return {std::lerp(red, other.red, share), std::lerp(green, other.green, share),
          std::lerp(blue, other.blue, share)};
}

Rgb Bitmap::at(std::size_t x, std::size_t y) const {
  const auto channel = [&](int i) { return static_cast<double>(rgba[4 * (y * width + x) + i]); };
  return {channel(0), channel(1), channel(2)};
}

void Bitmap::set(std::size_t x, std::size_t y, Rgb color) {
  std::uint8_t* byte = &rgba[4 * (y * width + x)];
  for (const double channel : {color.red, color.green, color.blue}) {
    *byte++ = static_cast<std::uint8_t>(std::lround(channel));
  }
}

}  // namespace quintet::picture
