#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quintet::picture {

struct Rgb {
  double red = 0;  ///< Each from 0 to 255.
  double green = 0;
  double blue = 0;

  /// From "#rrggbb".
  static Rgb of(std::string_view hex);
  [[nodiscard]] Rgb toward(Rgb other, double share) const;
};

struct Pixel {
  double x = 0;
  double y = 0;
};

/// Red, green, blue and alpha, row by row.
struct Bitmap {
  Bitmap(std::size_t columns, std::size_t rows)
      : width(columns), height(rows), rgba(4 * columns * rows, 255) {}

  [[nodiscard]] Rgb at(std::size_t x, std::size_t y) const;
  void set(std::size_t x, std::size_t y, Rgb color);

  std::size_t width;
  std::size_t height;
  std::vector<std::uint8_t> rgba;
};

using PngEncoder = std::function<std::string(const Bitmap&)>;

/// What a map is drawn with, so that one drawing serves both SVG and PNG.
class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  /// Stretches `image` over a rectangle, with sharp edges between its pixels.
  virtual void image(const Bitmap& image, Pixel corner, Pixel size) = 0;
  /// With round ends and joins, so that a single point makes a dot.
  virtual void line(std::span<const Pixel> points, double thickness, Rgb color) = 0;
  /// ASCII text whose baseline starts at `at`, or has its middle there.
  virtual void text(Pixel at, std::string_view content, double size, Rgb color, bool centred) = 0;
  /// The file's bytes.
  virtual std::string finish() = 0;
};

struct CanvasLayout {
  Pixel size;
  std::string title;
  std::string subtitle;
};

/// `encode` is called only for an image too large to draw cell by cell.
std::unique_ptr<Canvas> make_svg_canvas(const CanvasLayout& layout, PngEncoder encode);
std::unique_ptr<Canvas> make_png_canvas(const CanvasLayout& layout, PngEncoder encode);

}  // namespace quintet::picture
