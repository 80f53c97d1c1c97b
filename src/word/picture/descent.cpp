#include "word/picture/descent.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/picture/storyboard.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "word/text/explain.hpp"

namespace quintet::picture {
namespace {

using notation::displayed;
using notation::Excerpt;
using notation::TraceLine;

constexpr double kCellWidth = 22;
constexpr double kCellHeight = 22;
constexpr double kHeadHeight = 24;
constexpr double kSideColumn = 60;
constexpr double kDescentWidth = kNarrowWidth;
constexpr std::size_t kLettersShown = 11;
constexpr std::size_t kLongestSideLabel = 8;
constexpr std::string_view kSiblingTint = "#c5e4f7";

std::string bits_sentence(const word::Number& position) {
  constexpr std::size_t kBitsAtEachEnd = 8;
  std::string bits = word::Number(position - 1).get_str(2);
  const auto ones = static_cast<std::size_t>(std::ranges::count(bits, '1'));
  if (bits.size() > 3 * kBitsAtEachEnd)
    bits.replace(kBitsAtEachEnd, bits.size() - 2 * kBitsAtEachEnd, "…");
  return fmt::format(
      "K − 1 is {} in binary, with {}. A 0 steps left and keeps the symbol; a 1 steps right and "
      "flips it",
      bits, notation::counted(ones, "one"));
}

class DescentDrawing {
 public:
  DescentDrawing(const notation::Trace& trace, bool shows_bits, const std::string& subtitle)
      : trace_(trace),
        shows_bits_(shows_bits),
        pitch_(trace.lines.size() > 12 ? 36 : 48),
        svg_(kDescentWidth, top_of(trace.lines.size() - 1) + kCellHeight + 2, trace.headline,
             subtitle) {}

  std::string finish(const Request& request) {
    label(0, 12, "row", "start");
    label(kDescentWidth, 12, shows_bits_ ? "bit of K − 1" : "child");
    std::vector<Step> steps;
    for (std::size_t line = 0; line < trace_.lines.size(); ++line) {
      const std::string id = fmt::format("row{}", line);
      request.is_page() ? svg_.open("g", {{"id", id}, {"opacity", 0.12}}) : svg_.open("g", {});
      if (line > 0) line == trace_.gap_before ? draw_gap(line) : draw_images(line);
      draw_row(line);
      svg_.close();
      steps.push_back({sentence(line), {show(id)}});
    }
    svg_.legend({{color::kBlue, "ancestor"},
                 {kSiblingTint, "its siblings"},
                 {color::kOrange, "the symbol"}});
    return request.is_page() ? stepping_page(svg_, steps, request) : svg_.finish(request.title);
  }

 private:
  [[nodiscard]] const Excerpt& excerpt(std::size_t line) const {
    return trace_.lines[line].excerpt;
  }

  /// The first letter of the excerpt that is drawn, and the one past the last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> shown(std::size_t line) const {
    const Excerpt& row = excerpt(line);
    const std::size_t count = std::min(kLettersShown, row.letters.size());
    const std::size_t first =
        std::min(row.marked - std::min(row.marked, count / 2), row.letters.size() - count);
    return {first, first + count};
  }

  [[nodiscard]] double top_of(std::size_t line) const {
    const bool past_gap = trace_.gap_before > 0 && line >= trace_.gap_before;
    return kHeadHeight + pitch_ * static_cast<double>(line + (past_gap ? 1 : 0));
  }

  [[nodiscard]] double left_of(std::size_t line, std::size_t cell) const {
    const auto [first, end] = shown(line);
    return kDescentWidth / 2 +
           (static_cast<double>(cell) - static_cast<double>(first + end) / 2) * kCellWidth;
  }

  [[nodiscard]] std::string sentence(std::size_t line) const {
    const TraceLine& at = trace_.lines[line];
    const std::string letter = displayed(at.excerpt.letters.substr(at.excerpt.marked, 1));
    std::string text = line > 0 && line == trace_.gap_before
                           ? fmt::format("After {}, row {}: ", trace_.gap, at.row)
                       : at.row == "coded" ? "Coded: "
                                           : fmt::format("Row {}: ", at.row);
    if (line == 0) {
      text += fmt::format("the descent starts at letter {}, which is {}.", at.child + 1, letter);
    } else if (shows_bits_) {
      text += at.child == 0
                  ? "the bit is 0, so it steps left and the symbol stays " + letter + "."
                  : "the bit is 1, so it steps right and the symbol flips to " + letter + ".";
    } else {
      text += fmt::format("of {}, it takes child {}, which is {}.", at.rule, at.child + 1, letter);
    }
    return line + 1 == trace_.lines.size() ? fmt::format("{} {}.", text, trace_.headline) : text;
  }

  /// A long number is told by how far its row is from the last.
  [[nodiscard]] std::string row_label(std::size_t line) const {
    if (notation::character_count(trace_.lines[line].row) <= kLongestSideLabel)
      return trace_.lines[line].row;
    const std::size_t below =
        trace_.lines.size() - line - (trace_.lines.back().row == "coded" ? 2 : 1);
    return below == 0 ? "last" : fmt::format("last − {}", below);
  }

  void label(double x, double y, std::string_view text, std::string_view anchor = "end") {
    svg_.text(x, y, text, {{"text-anchor", anchor}, {"fill", color::kMuted}});
  }

  void draw_gap(std::size_t line) {
    label(kDescentWidth / 2, top_of(line) - pitch_ + 12, "⋮  " + trace_.gap + "  ⋮", "middle");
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
    const auto [first_above, end_above] = shown(line - 1);
    const auto [begin, stop] = shown(line);
    for (std::size_t first = begin, end = 0; first < stop; first = end) {
      const std::size_t parent = parents[first];
      end =
          std::min<std::size_t>(stop, std::ranges::upper_bound(parents, parent) - parents.begin());
      if (parent < first_above || parent >= end_above) continue;
      band(parent, first, end, parent == excerpt(line - 1).marked ? color::kSky : color::kShade);
    }
  }

  void draw_choice(std::size_t line, double baseline) {
    const std::size_t child = trace_.lines[line].child;
    if (!shows_bits_) return label(kDescentWidth, baseline, std::to_string(child + 1));
    if (line == 0) return;
    svg_.text(kDescentWidth - kSideColumn + 14, baseline, std::to_string(child),
              {{"font-family", kMonospace},
               {"font-size", 15},
               {"font-weight", "bold"},
               {"fill", child == 1 ? color::kVermilion : color::kInk}});
    label(kDescentWidth, baseline, child == 1 ? "right" : "left");
  }

  void draw_row(std::size_t line) {
    const Excerpt& row = excerpt(line);
    const auto [first, end] = shown(line);
    const double top = top_of(line);
    const double baseline = top + 15.5;
    label(0, baseline, row_label(line), "start");
    draw_choice(line, baseline);
    if (row.cut_left || first > 0) label(left_of(line, first) - 2, baseline, "…");
    if (row.cut_right || end < row.letters.size())
      label(left_of(line, end) + 2, baseline, "…", "start");
    const bool last = line + 1 == trace_.lines.size();
    for (std::size_t cell = first; cell < end; ++cell) {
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
                displayed(row.letters.substr(cell, 1)),
                {{"text-anchor", "middle"},
                 {"font-family", kMonospace},
                 {"font-weight", marked ? "bold" : "normal"},
                 {"fill", marked && !last ? "#fff" : color::kInk}});
    }
  }

  const notation::Trace& trace_;
  bool shows_bits_;
  double pitch_;
  Svg svg_;
};

}  // namespace

std::string draw_descent(const notation::Trace& trace, const word::System& system,
                         const word::Number& position, const Request& request) {
  const bool shows_bits = notation::is_default_system(system);
  return DescentDrawing(trace, shows_bits, shows_bits ? bits_sentence(position) : trace.system)
      .finish(request);
}

}  // namespace quintet::picture
