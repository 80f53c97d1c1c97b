#include "terrain/picture/drawing_file.hpp"

#include <fmt/format.h>

#include <map>

#include "common/picture/page.hpp"
#include "common/picture/svg.hpp"
#include "quintet/error.hpp"
#include "terrain/picture/cairo_module.hpp"

namespace quintet::picture {
namespace {

std::string whole_png(std::string file) {
  if (file.empty()) throw LimitError("out of memory: Cairo could not draw the picture");
  return file;
}

struct SvgPainter {
  Svg& svg;
  const std::filesystem::path& modules;

  void operator()(const Image& image) const {
    constexpr std::size_t kMostCellsAsShapes = 2500;
    const auto& [width, height, pixels] = image.bitmap;
    const auto& terms = image.placement.terms;
    svg.open("g", {{"transform",
                    fmt::format("matrix({:.7g} {:.7g} {:.7g} {:.7g} {:.7g} {:.7g})", terms[1],
                                terms[4], terms[2], terms[5], terms[0], terms[3])},
                   {"shape-rendering", "crispEdges"}});
    if (pixels.size() > kMostCellsAsShapes) {
      const std::string png = whole_png(cairo_module(modules).encode(image.bitmap));
      svg.add("image", {{"width", static_cast<double>(width)},
                        {"height", static_cast<double>(height)},
                        {"style", image.is_sharp() ? "image-rendering:pixelated" : ""},
                        {"href", "data:image/png;base64," + base64_of(png)}});
    } else {
      std::map<Rgb, std::string> squares;
      for (std::size_t i = 0; i < pixels.size(); ++i)
        squares[pixels[i]] += fmt::format("M{} {}h1v1h-1z", i % width, i / width);
      for (const auto& [fill, path] : squares)
        svg.add("path", {{"d", path}, {"fill", hex_of(fill)}});
    }
    svg.close();
  }

  void operator()(const Stroke& stroke) const {
    svg.add("path", {{"d", path_of(stroke.lines) + (stroke.fill ? "z" : "")},
                     {"fill", stroke.fill ? hex_of(*stroke.fill) : "none"},
                     {"stroke", hex_of(stroke.color)},
                     {"stroke-width", stroke.width}});
  }

  void operator()(const Label& label) const {
    if (label.runs_upward) {
      svg.open("g", {{"transform",
                      fmt::format("rotate(-90 {} {})", number(label.at.x), number(label.at.y))}});
    }
    const std::string_view anchor = label.anchor == 1 ? "end" : "middle";
    svg.text(label.at.x, label.at.y, label.text,
             {{"font-size", label.size},
              {"font-weight", label.is_bold ? "600" : "400"},
              {"fill", hex_of(label.color)},
              {"text-anchor", label.anchor == 0 ? "start" : anchor}});
    if (label.runs_upward) svg.close();
  }
};

}  // namespace

std::string svg_of(const Drawing& drawing, const std::filesystem::path& modules) {
  Svg svg(drawing.size.x, drawing.size.y, drawing.title);
  svg.add(
      "rect",
      {{"width", drawing.size.x}, {"height", drawing.size.y}, {"rx", 8}, {"fill", hex_of(kPaper)}});
  svg.open("g", {{"stroke-linecap", "round"}, {"stroke-linejoin", "round"}});
  for (const Drawing::Item& item : drawing.items) std::visit(SvgPainter{svg, modules}, item);
  svg.close();
  return svg.finish_bare();
}

std::string png_of(const Drawing& drawing, const std::filesystem::path& modules) {
  return whole_png(cairo_module(modules).paint(drawing));
}

}  // namespace quintet::picture
