#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "common/picture/request.hpp"

namespace quintet::picture {

/// Every picture lies on its own opaque card, so it reads the same on light and dark pages. The
/// hues are Okabe and Ito's, which colour-blind readers can tell apart.
namespace color {
inline constexpr std::string_view kCard = "#fcfcfa";
inline constexpr std::string_view kInk = "#1f2328";
inline constexpr std::string_view kMuted = "#59636e";
inline constexpr std::string_view kRule = "#d1d9e0";
inline constexpr std::string_view kShade = "#eceff2";
inline constexpr std::string_view kBlue = "#0072b2";
inline constexpr std::string_view kSky = "#56b4e9";
inline constexpr std::string_view kOrange = "#e69f00";
inline constexpr std::string_view kVermilion = "#d55e00";
inline constexpr std::string_view kGreen = "#009e73";
inline constexpr std::string_view kYellow = "#f0e442";
}  // namespace color

inline constexpr std::string_view kMonospace =
    "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

/// A drawing no wider than this can still be read on a screen of 340 pixels.
inline constexpr double kNarrowWidth = 400;

/// `text` as it stands in XML or HTML.
std::string escaped(std::string_view text);

/// A coordinate, to two decimals at most.
std::string number(double value);

/// The value of a `transform` attribute that moves an element.
std::string translation(double x, double y);

struct Attribute {
  Attribute(std::string_view key, std::string_view text) : name(key), value(text) {}
  Attribute(std::string_view key, double amount) : name(key), value(number(amount)) {}

  std::string_view name;
  std::string value;
};

using Attributes = std::initializer_list<Attribute>;

struct LegendEntry {
  std::string_view color;
  std::string label;
  double line_width = 0;  ///< If it is not 0, the entry shows a line in place of a square.
  std::string_view dashes = "none";
};

/// A self-contained SVG under a heading. All text and attribute values are escaped.
class Svg {
 public:
  /// The drawing area is `width` by `height`, with its origin at the top left. The card adds
  /// margins, the heading above and the legend below, and breaks their lines to fit.
  Svg(double width, double height, std::string title, std::string subtitle = "");

  /// An element with no children: `add("rect", {{"x", 4}, {"fill", color::kBlue}})`.
  void add(std::string_view tag, Attributes attributes);

  /// An element that holds all that is added until `close`.
  void open(std::string_view tag, Attributes attributes);
  void close();

  /// Text whose baseline starts at (x, y): 13 pixels and ink, unless `attributes` say otherwise.
  void text(double x, double y, std::string_view content, Attributes attributes = {});

  void legend(std::vector<LegendEntry> entries) { legend_ = std::move(entries); }

  [[nodiscard]] const Heading& heading() const { return heading_; }

  /// The card, under the user's title if there is one.
  [[nodiscard]] std::string finish(std::string_view user_title = "") const;
  [[nodiscard]] std::string finish_without_heading() const;
  /// The drawing area alone, with no card.
  [[nodiscard]] std::string finish_bare() const;

 private:
  [[nodiscard]] std::string card(const Heading& shown) const;
  void start_tag(std::string_view tag, Attributes attributes);

  double width_;
  double height_;
  Heading heading_;
  std::string body_;
  std::vector<std::string> open_tags_;
  std::vector<LegendEntry> legend_;
};

/// A generous guess at the width of `content` in pixels, since fonts differ between viewers.
double text_width(std::string_view content, double font_size = 13);

/// `content` in lines no wider than `width`, broken at spaces where it has any.
std::vector<std::string> wrapped(std::string_view content, double width, double font_size = 13);

}  // namespace quintet::picture
