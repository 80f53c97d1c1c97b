#pragma once

// A map as a plain list of things to paint, so that one drawing serves SVG, PNG and the page.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "terrain/study/affine.hpp"

namespace quintet::picture {

/// As 0xRRGGBB.
using Rgb = std::uint32_t;

inline constexpr Rgb kPaper = 0xffffff;
inline constexpr Rgb kInk = 0x1f2328;
inline constexpr Rgb kMutedInk = 0x59636e;

/// `from` with a share of `to`, from 0 to 1, mixed in.
Rgb mixed(Rgb from, Rgb to, double share);
std::string hex_of(Rgb color);

using Pixel = raster::Point;
using Line = std::vector<Pixel>;

struct Bitmap {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Rgb> pixels{};
};

struct Image {
  Bitmap bitmap;
  raster::Affine placement;  ///< From the bitmap's columns and rows to the drawing.

  /// Large pixels keep their edges, and small ones blend.
  [[nodiscard]] bool is_sharp() const { return std::abs(placement.determinant()) >= 6; }
};

/// Lines have round ends and joins, so a single point makes a dot. With a fill they are closed.
struct Stroke {
  std::vector<Line> lines;
  Rgb color = kInk;
  double width = 1;
  std::optional<Rgb> fill{};
};

struct Label {
  Pixel at;  ///< On the baseline.
  std::string text;
  double anchor = 0;  ///< The share of the text that comes before `at`: 0, 0.5 or 1.
  double size = 13;
  Rgb color = kInk;
  bool is_bold = false;
  bool runs_upward = false;
  double room = 0;  ///< The width that the layout allows it.
};

struct Drawing {
  using Item = std::variant<Image, Stroke, Label>;

  Pixel size;
  std::string title;
  std::vector<Item> items{};

  void add(Image image) { items.emplace_back(std::move(image)); }
  void add(Stroke stroke) { items.emplace_back(std::move(stroke)); }
  void add(Label label);
};

/// The lines in the notation of SVG's paths.
std::string path_of(const std::vector<Line>& lines);

Line rectangle(Pixel corner, Pixel size);

}  // namespace quintet::picture
