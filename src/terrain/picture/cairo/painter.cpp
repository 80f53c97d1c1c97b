#include <cairo.h>

#include <cmath>
#include <memory>
#include <new>
#include <numbers>

#include "terrain/picture/cairo_module.hpp"

namespace quintet::picture {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

/// Cairo's RGB24 is laid out as a bitmap is, and a source is never written to.
Surface surface_over(const Bitmap& bitmap) {
  auto* const bytes = reinterpret_cast<unsigned char*>(const_cast<Rgb*>(bitmap.pixels.data()));
  const auto width = static_cast<int>(bitmap.width);
  return {cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_RGB24, width,
                                              static_cast<int>(bitmap.height), 4 * width),
          cairo_surface_destroy};
}

std::string png_of(const Surface& surface) {
  const auto append = [](void* file, const unsigned char* bytes, unsigned count) {
    try {
      static_cast<std::string*>(file)->append(bytes, bytes + count);
      return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
      return CAIRO_STATUS_NO_MEMORY;
    }
  };
  std::string file;
  const auto status = cairo_surface_write_to_png_stream(surface.get(), append, &file);
  return status == CAIRO_STATUS_SUCCESS ? file : "";
}

void set_color(cairo_t* pen, Rgb color) {
  cairo_set_source_rgb(pen, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                       (color & 255) / 255.0);
}

void paint_item(cairo_t* pen, const Image& image) {
  const auto& terms = image.placement.terms;
  const cairo_matrix_t matrix{terms[1], terms[4], terms[2], terms[5], terms[0], terms[3]};
  cairo_transform(pen, &matrix);
  const Surface source = surface_over(image.bitmap);
  cairo_set_source_surface(pen, source.get(), 0, 0);
  cairo_pattern_set_extend(cairo_get_source(pen), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(pen),
                           image.is_sharp() ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_rectangle(pen, 0, 0, static_cast<double>(image.bitmap.width),
                  static_cast<double>(image.bitmap.height));
  cairo_fill(pen);
}

void paint_item(cairo_t* pen, const Stroke& stroke) {
  cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width(pen, stroke.width);
  // Cairo's time and memory grow faster than a path does, so each line is stroked alone.
  for (const Line& line : stroke.lines) {
    cairo_move_to(pen, line.front().x, line.front().y);
    for (const Pixel point : line) cairo_line_to(pen, point.x, point.y);
    if (stroke.fill) {
      cairo_close_path(pen);
      set_color(pen, *stroke.fill);
      cairo_fill_preserve(pen);
    }
    set_color(pen, stroke.color);
    cairo_stroke(pen);
  }
}

void paint_item(cairo_t* pen, const Label& label) {
  cairo_select_font_face(pen, "Helvetica", CAIRO_FONT_SLANT_NORMAL,
                         label.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(pen, label.size);
  cairo_text_extents_t extents{};
  cairo_text_extents(pen, label.text.c_str(), &extents);
  cairo_translate(pen, label.at.x, label.at.y);
  if (label.runs_upward) cairo_rotate(pen, -std::numbers::pi / 2);
  // The system's font may be wider than the layout allows for.
  if (extents.x_advance > label.room) cairo_scale(pen, label.room / extents.x_advance, 1);
  cairo_move_to(pen, -label.anchor * extents.x_advance, 0);
  set_color(pen, label.color);
  cairo_show_text(pen, label.text.c_str());
  cairo_new_path(pen);
}

std::string paint(const Drawing& drawing) {
  constexpr int kDensity = CairoModule::kDensity;
  const Surface surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, kDensity * static_cast<int>(drawing.size.x),
                                 kDensity * static_cast<int>(drawing.size.y)),
      cairo_surface_destroy);
  const Context pen(cairo_create(surface.get()), cairo_destroy);
  cairo_scale(pen.get(), kDensity, kDensity);
  // Text is smoothed in grey and measured without hints, since no screen is known.
  cairo_font_options_t* const options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(pen.get(), options);
  cairo_font_options_destroy(options);
  set_color(pen.get(), kPaper);
  cairo_paint(pen.get());
  for (const Drawing::Item& item : drawing.items) {
    cairo_save(pen.get());
    std::visit([&](const auto& thing) { paint_item(pen.get(), thing); }, item);
    cairo_restore(pen.get());
  }
  return cairo_status(pen.get()) == CAIRO_STATUS_SUCCESS ? png_of(surface) : "";
}

std::string encode(const Bitmap& bitmap) { return png_of(surface_over(bitmap)); }

}  // namespace

extern "C" const CairoModule quintet_cairo_module{.paint = paint, .encode = encode};

}  // namespace quintet::picture
