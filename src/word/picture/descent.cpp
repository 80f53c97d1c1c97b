#include "word/picture/descent.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/picture/svg.hpp"

namespace quintet::picture {
namespace {

using notation::Excerpt;
using notation::TraceLine;

constexpr double kCellWidth = 22;
constexpr double kCellHeight = 22;
constexpr double kHeadHeight = 24;
constexpr double kColumnGap = 14;
constexpr double kLabelSize = 12;
constexpr std::string_view kSiblingTint = "#c5e4f7";

class DescentDrawing {
 public:
  explicit DescentDrawing(const notation::Trace& trace)
      : trace_(trace),
        pitch_(trace.lines.size() > 12 ? 36 : 48),
        rows_width_(widest([](const TraceLine& line) { return label_width(line.row); })),
        cells_width_(widest([](const TraceLine& line) {
          return kCellWidth *
                 static_cast<double>(std::max<std::size_t>(line.excerpt.letters.size(), 8) + 2);
        })),
        places_width_(widest(
            [](const TraceLine& line) { return label_width(notation::displayed(line.place)); })),
        svg_(rows_width_ + cells_width_ + places_width_ + 2 * kColumnGap,
             top_of(trace.lines.size() - 1) + kCellHeight + 2, trace.headline, trace.system) {}

  std::string finish() {
    label(rows_width_, 12, "row");
    label(right_edge(), 12, "place");
    for (std::size_t line = 1; line < trace_.lines.size(); ++line) {
      line == trace_.gap_before ? draw_gap(line) : draw_images(line);
    }
    for (std::size_t line = 0; line < trace_.lines.size(); ++line) draw_row(line);
    svg_.legend({{color::kBlue, "ancestor: the symbol is at this place in what it grows into"},
                 {kSiblingTint, "its siblings"},
                 {color::kOrange, "the symbol"}});
    return svg_.finish();
  }

 private:
  static double label_width(std::string_view text) { return text_width(text, kLabelSize); }

  template <class Width>
  [[nodiscard]] double widest(Width width) const {
    double most = label_width("place");
    for (const TraceLine& line : trace_.lines) most = std::max(most, width(line));
    return most;
  }

  [[nodiscard]] double right_edge() const {
    return rows_width_ + cells_width_ + places_width_ + 2 * kColumnGap;
  }

  [[nodiscard]] const Excerpt& excerpt(std::size_t line) const {
    return trace_.lines[line].excerpt;
  }

  [[nodiscard]] double top_of(std::size_t line) const {
    const bool past_gap = trace_.gap_before > 0 && line >= trace_.gap_before;
    return kHeadHeight + pitch_ * static_cast<double>(line + (past_gap ? 1 : 0));
  }

  [[nodiscard]] double left_of(std::size_t line, std::size_t cell) const {
    const double from_middle =
        static_cast<double>(cell) - static_cast<double>(excerpt(line).letters.size()) / 2;
    return rows_width_ + kColumnGap + cells_width_ / 2 + from_middle * kCellWidth;
  }

  void label(double x, double y, std::string_view text, std::string_view anchor = "end") {
    svg_.text(x, y, text,
              {{"text-anchor", anchor}, {"font-size", kLabelSize}, {"fill", color::kMuted}});
  }

  void draw_gap(std::size_t line) {
    label(rows_width_ + kColumnGap + cells_width_ / 2, top_of(line) - pitch_ + 15,
          "⋮  " + trace_.gap + "  ⋮", "middle");
  }

  /// A band from each letter of the line above to its image. Only the marked one is strong.
  void draw_images(std::size_t line) {
    const std::vector<std::size_t>& parents = excerpt(line).parents;
    const double top = top_of(line - 1) + kCellHeight;
    const double bottom = top_of(line);
    const auto band = [&](std::size_t parent, std::size_t first, std::size_t end,
                          std::string_view fill) {
      const auto curve = [&](double from_x, double from_y, double to_x, double to_y) {
        return fmt::format("{0} {1}C{0} {2} {3} {2} {3} {4}", number(from_x), number(from_y),
                           number((from_y + to_y) / 2), number(to_x), number(to_y));
      };
      const std::string down =
          curve(left_of(line - 1, parent) + 2, top, left_of(line, first) + 2, bottom);
      const std::string up =
          curve(left_of(line, end) - 2, bottom, left_of(line - 1, parent + 1) - 2, top);
      svg_.add("path", {{"d", fmt::format("M{}L{}Z", down, up)}, {"fill", fill}});
    };
    for (std::size_t first = 0, end = 0; first < parents.size(); first = end) {
      end = std::ranges::upper_bound(parents, parents[first]) - parents.begin();
      band(parents[first], first, end,
           parents[first] == excerpt(line - 1).marked ? color::kSky : color::kShade);
    }
  }

  void draw_row(std::size_t line) {
    const Excerpt& row = excerpt(line);
    const double top = top_of(line);
    const double baseline = top + 15.5;
    label(rows_width_, baseline, trace_.lines[line].row);
    label(right_edge(), baseline, notation::displayed(trace_.lines[line].place));
    if (row.cut_left) label(left_of(line, 0) - 4, baseline, "…");
    if (row.cut_right) label(left_of(line, row.letters.size()) + 4, baseline, "…", "start");
    const bool last = line + 1 == trace_.lines.size();
    for (std::size_t cell = 0; cell < row.letters.size(); ++cell) {
      const bool marked = cell == row.marked;
      std::string_view fill = row.parents[cell] == row.parents[row.marked] ? kSiblingTint : "#fff";
      if (marked) fill = last ? color::kOrange : color::kBlue;
      svg_.add("rect", {{"x", left_of(line, cell) + 1},
                        {"y", top},
                        {"width", kCellWidth - 2},
                        {"height", kCellHeight},
                        {"rx", 3},
                        {"fill", fill},
                        {"stroke", marked ? fill : color::kRule}});
      svg_.text(left_of(line, cell) + kCellWidth / 2, baseline,
                notation::displayed(row.letters.substr(cell, 1)),
                {{"text-anchor", "middle"},
                 {"font-family", kMonospace},
                 {"font-weight", marked ? "bold" : "normal"},
                 {"fill", marked && !last ? "#fff" : color::kInk}});
    }
  }

  const notation::Trace& trace_;
  double pitch_;
  double rows_width_;
  double cells_width_;
  double places_width_;
  Svg svg_;
};

}  // namespace

std::string draw_descent(const notation::Trace& trace) { return DescentDrawing(trace).finish(); }

}  // namespace quintet::picture
