#include "common/picture/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/utf8.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

constexpr double kMargin = 16;
constexpr double kLineHeight = 20;
constexpr double kTitleSize = 16;
constexpr double kSwatch = 12;
constexpr double kLineSample = 24;

/// Draws `entries` in lines no wider than `width` from height `top`, and returns the height below.
double draw_legend(Svg& svg, const std::vector<LegendEntry>& entries, double width, double top) {
  double x = 0;
  for (const LegendEntry& entry : entries) {
    const double symbol = entry.line_width > 0 ? kLineSample : kSwatch;
    const double entry_width = symbol + 6 + text_width(entry.label);
    if (x == 0 || x + entry_width > width) {
      x = 0;
      top += kLineHeight;
    }
    if (entry.line_width > 0) {
      svg.add("path", {{"d", fmt::format("M{} {}h{}", number(kMargin + x), top - 5, symbol)},
                       {"stroke", entry.color},
                       {"stroke-width", entry.line_width},
                       {"stroke-dasharray", entry.dashes}});
    } else {
      svg.add("rect", {{"x", kMargin + x},
                       {"y", top - kSwatch + 1},
                       {"width", kSwatch},
                       {"height", kSwatch},
                       {"rx", 2},
                       {"fill", entry.color},
                       {"stroke", color::kMuted},
                       {"stroke-width", 0.5}});
    }
    svg.text(kMargin + x + symbol + 6, top, entry.label);
    x += entry_width + 12;
  }
  return top;
}

}  // namespace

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

std::string number(double value) { return fmt::format("{}", std::round(value * 100) / 100 + 0.0); }

std::string translation(double x, double y) {
  return fmt::format("translate({} {})", number(x), number(y));
}

double text_width(std::string_view content, double font_size) {
  return 0.56 * font_size * static_cast<double>(notation::character_count(content));
}

std::vector<std::string> wrapped(std::string_view content, double width, double font_size) {
  const auto most = static_cast<std::size_t>(std::max(1.0, width / text_width("0", font_size)));
  std::vector<std::string> lines;
  while (!content.empty()) {
    std::string_view rest = content;
    for (std::size_t i = 0; i < most && !rest.empty(); ++i) notation::take_character(rest);
    std::size_t end = content.size() - rest.size();
    if (const std::size_t space = content.rfind(' ', end); !rest.empty() && space < content.size())
      end = space + 1;
    lines.emplace_back(notation::trim(content.substr(0, end)));
    content.remove_prefix(end);
  }
  return lines;
}

Svg::Svg(double width, double height, std::string title, std::string subtitle)
    : width_(width), height_(height), heading_{std::move(title), std::move(subtitle)} {}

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

std::string Svg::finish(std::string_view user_title) const {
  return card(heading_.under(user_title));
}

std::string Svg::finish_without_heading() const { return card({}); }

std::string Svg::card(const Heading& shown) const {
  const double longest =
      std::max(1.12 * text_width(shown.title, kTitleSize), text_width(shown.subtitle));
  const double inner = std::max(width_, std::clamp(longest, 300.0, kNarrowWidth));

  const Heading& named = shown.title.empty() ? heading_ : shown;
  Svg frame(0, 0, named.title, named.subtitle);
  double y = kMargin - 8;
  for (const std::string& line : wrapped(shown.title, inner / 1.12, kTitleSize))
    frame.text(kMargin, y += kLineHeight, line,
               {{"font-size", kTitleSize}, {"font-weight", "600"}});
  for (const std::string& line : wrapped(shown.subtitle, inner))
    frame.text(kMargin, y += kLineHeight - 1, line, {{"fill", color::kMuted}});
  y += shown.title.empty() ? 8 : 16;
  const double left = std::round(kMargin + (inner - width_) / 2);
  frame.open("g", {{"transform", translation(left, y)}});
  frame.body_ += body_;
  frame.close();
  y += height_;
  if (!legend_.empty()) y = draw_legend(frame, legend_, inner, y + 8);

  frame.width_ = std::ceil(inner + 2 * kMargin);
  frame.height_ = std::ceil(y + kMargin);
  frame.body_.insert(
      0,
      fmt::format(R"(<rect x="0.5" y="0.5" width="{}" height="{}" rx="8" fill="{}" stroke="{}"/>)",
                  frame.width_ - 1, frame.height_ - 1, color::kCard, color::kRule) +
          '\n');
  return frame.finish_bare();
}

std::string Svg::finish_bare() const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif" font-size="13" )"
      "fill=\"{2}\">\n<title>{3}</title>\n<desc>{4}</desc>\n{5}</svg>\n",
      width_, height_, color::kInk, escaped(heading_.title), escaped(heading_.subtitle), body_);
}

}  // namespace quintet::picture
