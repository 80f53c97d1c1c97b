#include "common/picture/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/utf8.hpp"
#include "common/text/encoding.hpp"

namespace quintet::picture {
namespace {

constexpr double kMargin = 20;
constexpr double kLineHeight = 20;
constexpr double kTitleSize = 16;
constexpr double kSwatch = 12;

std::string escaped(std::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const char32_t c = notation::take_character(text);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      xml += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;";
    } else {
      // XML has no way to write these, not even as references.
      const bool forbidden = (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
      append_character(xml, forbidden ? U'\uFFFD' : c);
    }
  }
  return xml;
}

/// Draws `entries` in lines no wider than `width` from height `top`, and returns the height below.
double draw_legend(Svg& svg, const std::vector<LegendEntry>& entries, double width, double top) {
  double x = 0;
  for (const LegendEntry& entry : entries) {
    const double entry_width = kSwatch + 6 + text_width(entry.label);
    if (x == 0 || x + entry_width > width) {
      x = 0;
      top += kLineHeight;
    }
    svg.add("rect", {{"x", kMargin + x},
                     {"y", top - kSwatch + 1},
                     {"width", kSwatch},
                     {"height", kSwatch},
                     {"rx", 2},
                     {"fill", entry.color},
                     {"stroke", color::kMuted},
                     {"stroke-width", 0.5}});
    svg.text(kMargin + x + kSwatch + 6, top, entry.label);
    x += entry_width + 12;
  }
  return top;
}

}  // namespace

std::string number(double value) { return fmt::format("{}", std::round(value * 100) / 100 + 0.0); }

double text_width(std::string_view content, double font_size) {
  return 0.56 * font_size * static_cast<double>(notation::character_count(content));
}

Svg::Svg(double width, double height, std::string title, std::string subtitle)
    : width_(width), height_(height), title_(std::move(title)), subtitle_(std::move(subtitle)) {}

void Svg::start_tag(std::string_view tag, Attributes attributes) {
  body_.append("<").append(tag);
  for (const Attribute& attribute : attributes) {
    body_ += fmt::format(" {}=\"{}\"", attribute.name, escaped(attribute.value));
  }
}

void Svg::add(std::string_view tag, Attributes attributes) {
  start_tag(tag, attributes);
  body_ += "/>\n";
}

void Svg::open(std::string_view tag, Attributes attributes) {
  start_tag(tag, attributes);
  body_ += ">\n";
  open_tags_.emplace_back(tag);
}

void Svg::close() {
  body_ += fmt::format("</{}>\n", open_tags_.back());
  open_tags_.pop_back();
}

void Svg::text(double x, double y, std::string_view content, Attributes attributes) {
  start_tag("text", attributes);
  body_ += fmt::format(" x=\"{}\" y=\"{}\">{}</text>\n", number(x), number(y), escaped(content));
}

std::string Svg::finish() const {
  double inner = std::max({width_, 1.12 * text_width(title_, kTitleSize), text_width(subtitle_)});
  for (const LegendEntry& entry : legend_)
    inner = std::max(inner, kSwatch + 6 + text_width(entry.label));

  Svg frame(0, 0, "");
  double y = kMargin + 12;
  frame.text(kMargin, y, title_, {{"font-size", kTitleSize}, {"font-weight", "600"}});
  if (!subtitle_.empty())
    frame.text(kMargin, y += kLineHeight, subtitle_, {{"fill", color::kMuted}});
  y += 16;
  const double left = std::round(kMargin + (inner - width_) / 2);
  frame.open("g", {{"transform", fmt::format("translate({} {})", number(left), number(y))}});
  frame.body_ += body_;
  frame.close();
  y += height_;
  if (!legend_.empty()) y = draw_legend(frame, legend_, inner, y + 8);

  const double width = std::ceil(inner + 2 * kMargin);
  const double height = std::ceil(y + kMargin);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\" "
      "role=\"img\" font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\" "
      "font-size=\"13\" "
      "fill=\"{2}\">\n<title>{3}</title>\n"
      "<rect x=\"0.5\" y=\"0.5\" width=\"{4}\" height=\"{5}\" rx=\"8\" fill=\"{6}\" "
      "stroke=\"{7}\"/>\n"
      "{8}</svg>\n",
      width, height, color::kInk, escaped(title_), width - 1, height - 1, color::kCard,
      color::kRule, frame.body_);
}

}  // namespace quintet::picture
