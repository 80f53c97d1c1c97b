#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/picture/svg.hpp"
#include "terrain/picture/canvas.hpp"

namespace quintet::picture {
namespace {

constexpr std::size_t kMostCellsAsShapes = 2500;

std::string hex_of(Rgb color) {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(color.red), std::lround(color.green),
                     std::lround(color.blue));
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned bits = 0;
    for (std::size_t j = 0; j < count; ++j)
      bits |= static_cast<unsigned char>(bytes[i + j]) << (16 - 8 * j);
    for (std::size_t j = 0; j < 4; ++j)
      text += j <= count ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

class SvgCanvas final : public Canvas {
 public:
  SvgCanvas(const CanvasLayout& layout, PngEncoder encode)
      : svg_(layout.size.x, layout.size.y, layout.title, layout.subtitle),
        encode_(std::move(encode)) {}

  void image(const Bitmap& image, Pixel corner, Pixel size) override {
    if (image.width * image.height > kMostCellsAsShapes) {
      svg_.add("image", {{"x", corner.x},
                         {"y", corner.y},
                         {"width", size.x},
                         {"height", size.y},
                         {"preserveAspectRatio", "none"},
                         {"style", size.x > 2.0 * static_cast<double>(image.width)
                                       ? "image-rendering:pixelated"
                                       : ""},
                         {"href", "data:image/png;base64," + base64_of(encode_(image))}});
      return;
    }
    const Pixel cell{size.x / static_cast<double>(image.width),
                     size.y / static_cast<double>(image.height)};
    svg_.open("g", {{"shape-rendering", "crispEdges"}});
    for (std::size_t y = 0; y < image.height; ++y) {
      for (std::size_t x = 0; x < image.width; ++x) {
        svg_.add("rect", {{"x", corner.x + cell.x * static_cast<double>(x)},
                          {"y", corner.y + cell.y * static_cast<double>(y)},
                          {"width", cell.x},
                          {"height", cell.y},
                          {"fill", hex_of(image.at(x, y))}});
      }
    }
    svg_.close();
  }

  void line(std::span<const Pixel> points, double thickness, Rgb color) override {
    std::string path;
    for (const Pixel point : points)
      path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', number(point.x), number(point.y));
    svg_.add("path", {{"d", path + "h0"},
                      {"fill", "none"},
                      {"stroke", hex_of(color)},
                      {"stroke-width", thickness},
                      {"stroke-linecap", "round"},
                      {"stroke-linejoin", "round"}});
  }

  void text(Pixel at, std::string_view content, double size, Rgb color, bool centred) override {
    svg_.text(at.x, at.y, content,
              {{"font-size", size},
               {"fill", hex_of(color)},
               {"text-anchor", centred ? "middle" : "start"}});
  }

  std::string finish() override { return svg_.finish(); }

 private:
  Svg svg_;
  PngEncoder encode_;
};

}  // namespace

std::unique_ptr<Canvas> make_svg_canvas(const CanvasLayout& layout, PngEncoder encode) {
  return std::make_unique<SvgCanvas>(layout, std::move(encode));
}

}  // namespace quintet::picture
