#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "common/picture/svg.hpp"
#include "terrain/picture/canvas.hpp"
#include "terrain/picture/lettering.hpp"

namespace quintet::picture {
namespace {

constexpr double kPngMargin = 20;
constexpr double kPngHeading = 68;
constexpr double kPngDensity = 2;  // Pixels to a unit, so that small lettering stays sharp.

double distance_to_segment(Pixel point, Pixel a, Pixel b) {
  const Pixel along{b.x - a.x, b.y - a.y};
  const double length = along.x * along.x + along.y * along.y;
  const double dot = (point.x - a.x) * along.x + (point.y - a.y) * along.y;
  const double share = length > 0 ? std::clamp(dot / length, 0.0, 1.0) : 0;
  return std::hypot(point.x - a.x - share * along.x, point.y - a.y - share * along.y);
}

std::size_t whole_pixels(double length, std::size_t most = SIZE_MAX) {
  return std::min(most, static_cast<std::size_t>(std::max(0.0, std::round(length))));
}

class PngCanvas final : public Canvas {
 public:
  PngCanvas(const CanvasLayout& layout, PngEncoder encode)
      : page_(whole_pixels(kPngDensity *
                           (2 * kPngMargin + std::max({layout.size.x, text_width(layout.title, 16),
                                                       text_width(layout.subtitle)}))),
              whole_pixels(kPngDensity * (kPngHeading + layout.size.y + kPngMargin))),
        encode_(std::move(encode)) {
    const Rgb card = Rgb::of(color::kCard);
    for (std::size_t i = 0; i < page_.width * page_.height; ++i) page_.set(i, 0, card);
    text({0, -36}, layout.title, 16, Rgb::of(color::kInk), false);
    text({0, -16}, layout.subtitle, 13, Rgb::of(color::kMuted), false);
  }

  void image(const Bitmap& image, Pixel corner, Pixel size) override {
    const Pixel from = on_page(corner);
    const std::size_t width =
        whole_pixels(size.x * kPngDensity, page_.width - whole_pixels(from.x));
    const std::size_t height =
        whole_pixels(size.y * kPngDensity, page_.height - whole_pixels(from.y));
    for (std::size_t y = 0; y < height; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        page_.set(whole_pixels(from.x) + x, whole_pixels(from.y) + y,
                  image.at(x * image.width / width, y * image.height / height));
      }
    }
  }

  void line(std::span<const Pixel> points, double thickness, Rgb color) override {
    if (points.empty()) return;
    const double reach = thickness * kPngDensity / 2 + 0.5;
    const auto [left, right] = std::ranges::minmax(points, {}, &Pixel::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Pixel::y);
    const Box all = around(on_page({left.x, top.y}), on_page({right.x, bottom.y}), reach);
    // Segments overlap at their joins, and each pixel must be blended only once.
    const std::size_t stride = all.right - all.left;
    std::vector<float> coverage(stride * (all.bottom - all.top));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Pixel a = on_page(points[i == 0 ? 0 : i - 1]);
      const Pixel b = on_page(points[i]);
      const Box box = around(a, b, reach);
      for (std::size_t y = box.top; y < box.bottom; ++y) {
        for (std::size_t x = box.left; x < box.right; ++x) {
          const Pixel centre{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
          float& covered = coverage[(y - all.top) * stride + x - all.left];
          covered =
              std::max(covered, static_cast<float>(reach - distance_to_segment(centre, a, b)));
        }
      }
    }
    for (std::size_t y = all.top, i = 0; y < all.bottom; ++y) {
      for (std::size_t x = all.left; x < all.right; ++x, ++i) {
        if (coverage[i] > 0) page_.set(x, y, page_.at(x, y).toward(color, coverage[i]));
      }
    }
  }

  void text(Pixel at, std::string_view content, double size, Rgb color, bool centred) override {
    const double advance = text_width("0", size);
    if (centred) at.x -= text_width(content, size) / 2;
    for (const char character : content) {
      for (std::vector<Pixel>& stroke : strokes_of(character)) {
        for (Pixel& point : stroke)
          point = {at.x + (point.x + 1) * advance / 6, at.y - point.y * size / 8.5};
        line(stroke, size / 11, color);
      }
      at.x += advance;
    }
  }

  std::string finish() override { return encode_(page_); }

 private:
  struct Box {
    std::size_t left, top, right, bottom;
  };

  /// The page's pixels within `reach` of the rectangle between two corners.
  [[nodiscard]] Box around(Pixel a, Pixel b, double reach) const {
    return {whole_pixels(std::min(a.x, b.x) - reach, page_.width),
            whole_pixels(std::min(a.y, b.y) - reach, page_.height),
            whole_pixels(std::max(a.x, b.x) + reach, page_.width),
            whole_pixels(std::max(a.y, b.y) + reach, page_.height)};
  }

  static Pixel on_page(Pixel point) {
    return {(point.x + kPngMargin) * kPngDensity, (point.y + kPngHeading) * kPngDensity};
  }

  Bitmap page_;
  PngEncoder encode_;
};

}  // namespace

std::unique_ptr<Canvas> make_png_canvas(const CanvasLayout& layout, PngEncoder encode) {
  return std::make_unique<PngCanvas>(layout, std::move(encode));
}

}  // namespace quintet::picture
