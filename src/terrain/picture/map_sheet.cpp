#include "terrain/picture/map_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/utf8.hpp"
#include "common/picture/svg.hpp"
#include "common/text/encoding.hpp"

namespace quintet::picture {
namespace {

constexpr double kSheetMargin = 16;
constexpr double kAxisRoom = 20;
constexpr double kLeastSheetWidth = 340;

/// Cairo refuses text that is not UTF-8, and draws a control code as a box.
std::string paintable(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const char32_t c = notation::take_character(text);
    const bool is_character = (c & 0xFFFE) != 0xFFFE && (c < 0xFDD0 || c > 0xFDEF);
    append_character(clean, c < ' ' || !is_character ? U' ' : c);
  }
  return clean;
}

/// Lays the sheet out from the top down.
class MapSheet {
 public:
  explicit MapSheet(const MapParts& parts)
      : parts_(parts),
        scene_(parts.relief.scene),
        frame_(parts.frame),
        width_(std::max(kLeastSheetWidth, kAxisRoom + frame_.size().x)) {
    for (const KeyBar& bar : parts.key.bars) width_ = std::max(width_, bar.width);
  }

  Drawing finish() && {
    draw_heading();
    corner_ = {std::round(kSheetMargin + (width_ + kAxisRoom - frame_.size().x) / 2), y_ + 14};
    draw_ground();
    if (frame_.is_numbered()) draw_numbers();
    draw_axes();
    y_ = corner_.y + frame_.size().y + kAxisRoom;
    if (frame_.scale()) draw_scale_and_north();
    draw_bars();
    draw_signs();
    drawing_.size = {std::ceil(width_ + 2 * kSheetMargin + 8), std::ceil(y_ + kSheetMargin)};
    drawing_.title = parts_.heading.title;
    return std::move(drawing_);
  }

 private:
  [[nodiscard]] Pixel on_sheet(Pixel in_frame) const {
    return {corner_.x + in_frame.x, corner_.y + in_frame.y};
  }

  void draw_heading() {
    constexpr std::size_t kMostLines = 12;
    y_ = kSheetMargin - 8;
    std::vector<std::string> title = wrapped(paintable(parts_.heading.title), width_ / 1.12, 17);
    title.resize(std::min(title.size(), kMostLines));
    for (const std::string& line : title)
      drawing_.add(
          Label{.at = {kSheetMargin, y_ += 22}, .text = line, .size = 17, .is_bold = true});
    for (const std::string& line : wrapped(parts_.heading.subtitle, width_))
      drawing_.add(Label{.at = {kSheetMargin, y_ += 19}, .text = line, .color = kMutedInk});
  }

  void draw_ground() {
    raster::Affine placement = frame_.blocks();
    placement.terms[0] += corner_.x;
    placement.terms[3] += corner_.y;
    drawing_.add(Image{parts_.relief.bitmap(), placement});
    drawing_.add(Stroke{{rectangle(corner_, frame_.size())}, kMutedInk, 0.8});
    for (const NamedStroke& named : parts_.linework.strokes) {
      Stroke stroke = named.stroke;
      for (Line& line : stroke.lines) {
        for (Pixel& point : line) point = on_sheet(point);
      }
      drawing_.add(std::move(stroke));
    }
    for (const Marker& marker : parts_.linework.markers) {
      const Pixel at = on_sheet(marker.at);
      const double radius = frame_.is_numbered()  ? 0.31 * frame_.block_side()
                            : marker.text.empty() ? 6
                                                  : 8.5;
      drawing_.add(Stroke{{outline_of(marker.symbol, at, radius)}, kInk, 1.5, marker.fill});
      drawing_.add(Label{{at.x, at.y + 4}, marker.text, 0.5, 11, kInk, true});
    }
  }

  void draw_numbers() {
    const auto& labels = scene_.overview.labels();
    const Bitmap colors = parts_.relief.bitmap();
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const terrain::Cell cell{i / colors.width, i % colors.width};
      const Pixel centre = frame_.centre_of(cell);
      const auto [x, y] = on_sheet(centre);
      const bool is_marked = std::ranges::any_of(
          parts_.linework.markers,
          [&](const Marker& marker) { return raster::is_same_place(marker.at, centre); });
      const bool is_crossed =
          scene_.theme == notation::Theme::drainage ||
          (scene_.crossing && std::ranges::count(scene_.crossing->route, cell) > 0);
      if (is_crossed && !is_marked && !labels[i].ground.empty()) {
        const double half = std::max(0.0, text_width(labels[i].ground) / 2 - 7);
        drawing_.add(Stroke{{{{x - half, y}, {x + half, y}}}, kPaper, 22});
      }
      const Rgb ink =
          !is_marked && !is_crossed && (colors.pixels[i] >> 8 & 255) < 140 ? kPaper : kInk;
      if (shows_two_numbers(scene_) && labels[i].is_raised()) {
        drawing_.add(Label{{x, y - 1}, labels[i].level, 0.5, 13, ink});
        drawing_.add(Label{{x, y + 13}, "[" + labels[i].ground + "]", 0.5, 10, ink});
      } else {
        drawing_.add(Label{{x, y + 4.5}, labels[i].ground, 0.5, 13, ink});
      }
    }
  }

  void draw_axes() {
    Stroke marks{{}, kMutedInk, 0.8};
    for (const bool across : {true, false}) {
      for (const auto& [at, text] : frame_.ticks(across)) {
        const double overhang = text_width(text, 11) / 2 - 18;
        if (at < overhang || at + overhang > (across ? frame_.size().x : frame_.size().y)) continue;
        const auto [x, y] = on_sheet(across ? Pixel{at, frame_.size().y} : Pixel{0, at});
        marks.lines.push_back({{x, y}, across ? Pixel{x, y + 4} : Pixel{x - 4, y}});
        // The short numbers of rows read better upright.
        const bool is_turned = !across && text.size() > 2;
        const Pixel left = is_turned ? Pixel{x - 8, y} : Pixel{x - 7, y + 4};
        drawing_.add(Label{across ? Pixel{x, y + 16} : left, text, across || is_turned ? 0.5 : 1,
                           11, kMutedInk, false, is_turned});
      }
    }
    if (!marks.lines.empty()) drawing_.add(std::move(marks));
  }

  void draw_scale_and_north() {
    const double per_pixel = frame_.scale().value();
    const std::vector<double> lengths = round_numbers({per_pixel, 200 * per_pixel}, 64 * per_pixel);
    if (lengths.empty()) return;
    const double length = lengths.front();
    const double half = length / per_pixel / 2;
    const double top = y_ + 14;
    drawing_.add(Stroke{{rectangle({kSheetMargin, top}, {half, 5})}, kInk, 0.8, kInk});
    drawing_.add(Stroke{{rectangle({kSheetMargin + half, top}, {half, 5})}, kInk, 0.8, kPaper});
    std::string text = notation::rounded_text(length, 3) + " map units";
    if (scene_.overview.site().in_metres) {
      text = length < 1000 ? notation::rounded_text(length, 3) + " m"
                           : notation::rounded_text(length / 1000, 3) + " km";
    }
    if (const std::string note = frame_.scale_note(); !note.empty()) text += " " + note;
    drawing_.add(Label{{kSheetMargin + 2 * half + 8, top + 7}, text});
    if (const auto north = frame_.north()) {
      const Pixel centre{kSheetMargin + width_ - 8, top + 2};
      Line arrow{{0, -12}, {6, 10}, {0, 5}, {-6, 10}};
      for (Pixel& point : arrow) {
        point = {centre.x + point.x * std::cos(*north) - point.y * std::sin(*north),
                 centre.y + point.x * std::sin(*north) + point.y * std::cos(*north)};
      }
      drawing_.add(Stroke{{arrow}, kInk, 0.8, kInk});
      drawing_.add(Label{{centre.x - 12, top + 7}, "N", 1, 13, kInk, true});
    }
    y_ = top + 12;
  }

  /// Returns the left edge of the key's next entry, which starts a new row if the last is full.
  double place_in_row(double& free_from, double width, double row_height) {
    if (free_from == 0 || free_from + width > width_) {
      free_from = 0;
      y_ += row_height;
    }
    return kSheetMargin + std::exchange(free_from, free_from + width);
  }

  void draw_bars() {
    constexpr std::size_t kRampSteps = 50;
    double free_from = 0;
    for (const KeyBar& bar : parts_.key.bars) {
      const double left = place_in_row(free_from, bar.width, 56);
      free_from += 32;
      drawing_.add(Label{{left, y_ - 35}, bar.label});
      Bitmap steps{bar.colors.size(), 1, bar.colors};
      if (!bar.has_classes) {
        steps = {kRampSteps, 1};
        for (std::size_t i = 0; i < kRampSteps; ++i)
          steps.pixels.push_back(
              Ramp{bar.colors}.at_share(static_cast<double>(i) / (kRampSteps - 1)));
      }
      const double step = bar.width / static_cast<double>(steps.width);
      drawing_.add(Image{std::move(steps), {{left, step, 0, y_ - 29, 0, 12}}});
      Stroke marks{{rectangle({left, y_ - 29}, {bar.width, 12})}, kMutedInk, 0.6};
      for (const auto& [share, text] : bar.ticks) {
        const double x = left + share * bar.width;
        marks.lines.push_back({{x, y_ - 17}, {x, y_ - 14}});
        drawing_.add(
            Label{{x, y_ - 2}, text, share == 0 || share == 1 ? share : 0.5, 12, kMutedInk});
      }
      drawing_.add(std::move(marks));
    }
    y_ += 2;
  }

  void draw_signs() {
    double free_from = 0;
    for (const KeySign& sign : parts_.key.signs) {
      const double left = place_in_row(free_from, 26 + text_width(sign.label), 22);
      free_from += 14;
      const double middle = y_ - 4.5;
      if (sign.symbol) {
        drawing_.add(
            Stroke{{outline_of(*sign.symbol, {left + 10, middle}, 5)}, kInk, 1.5, sign.color});
      } else if (sign.line_width > 0) {
        drawing_.add(
            Stroke{{{{left + 1, middle}, {left + 19, middle}}}, sign.color, sign.line_width});
      } else {
        drawing_.add(Stroke{{rectangle({left, middle - 6}, {20, 12})}, kMutedInk, 0.6, sign.color});
      }
      drawing_.add(Label{{left + 26, y_}, sign.label});
    }
  }

  const MapParts& parts_;
  const notation::WaterScene& scene_;
  const MapFrame& frame_;
  double width_;
  Drawing drawing_;
  Pixel corner_;  ///< The top left one of the map's frame.
  double y_ = 0;  ///< How far down the sheet is filled.
};

}  // namespace

Drawing map_sheet(const MapParts& parts) { return MapSheet(parts).finish(); }

}  // namespace quintet::picture
