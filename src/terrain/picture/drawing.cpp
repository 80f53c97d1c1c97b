#include "terrain/picture/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/picture/svg.hpp"

namespace quintet::picture {

Rgb mixed(Rgb from, Rgb to, double share) {
  share = share > 0 ? std::min(share, 1.0) : 0;  // Infinite heights can make it NaN.
  Rgb mix = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = (from >> shift & 255) * (1 - share) + (to >> shift & 255) * share;
    mix |= static_cast<Rgb>(std::lrint(channel)) << shift;
  }
  return mix;
}

std::string hex_of(Rgb color) { return fmt::format("#{:06x}", color); }

void Drawing::add(Label label) {
  label.room = (label.is_bold ? 1.12 : 1) * text_width(label.text, label.size);
  if (!label.text.empty()) items.emplace_back(std::move(label));
}

std::string path_of(const std::vector<Line>& lines) {
  std::string path;
  for (const Line& line : lines) {
    for (const Pixel& point : line)
      path += fmt::format("{}{} {}", &point == line.data() ? 'M' : ' ', number(point.x),
                          number(point.y));
    if (line.size() == 1) path += "h0";
  }
  return path;
}

Line rectangle(Pixel corner, Pixel size) {
  const auto [x, y] = corner;
  return {corner, {x + size.x, y}, {x + size.x, y + size.y}, {x, y + size.y}, corner};
}

}  // namespace quintet::picture
