#include "lane/picture/strip.hpp"

#include <algorithm>
#include <string>

#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

constexpr double kWidestCell = 32;
constexpr double kLetteredPitch = 11;
constexpr double kSeparatedPitch = 4;

}  // namespace

Strip::Strip(lane::Window window, double left)
    : window_(window),
      left_(left),
      pitch_(std::min(kWidestCell,
                      (kNarrowWidth - left) / std::max(1.0, static_cast<double>(window.cells)))) {}

double Strip::x(std::uint64_t cell) const {
  return left_ + pitch_ * (static_cast<double>(cell) - static_cast<double>(window_.first) + 0.5);
}

void Strip::draw_cells(Svg& svg, double top, std::string_view name) const {
  svg.text(left_ - 10, top + 16.5, name, {{"text-anchor", "end"}, {"font-weight", "600"}});
  if (pitch_ < kSeparatedPitch) {
    svg.add("rect", {{"x", left_},
                     {"y", top},
                     {"width", width()},
                     {"height", kHeight},
                     {"fill", color::kShade}});
    return;
  }
  for (std::uint64_t cell = window_.first; window_.contains(cell); ++cell) {
    draw_token(svg, top, cell, 'X');
  }
}

void Strip::draw_token(Svg& svg, double top, std::uint64_t cell, char letter) const {
  const double width = pitch_ < kSeparatedPitch ? 2 : pitch_ * 0.9;
  svg.add("rect", {{"x", x(cell) - width / 2},
                   {"y", top},
                   {"width", width},
                   {"height", kHeight},
                   {"rx", std::min(3.0, width / 6)},
                   {"fill", color_of_token(letter)}});
  if (pitch_ < kLetteredPitch || letter == 'X') return;
  svg.text(x(cell), top + 16.5, std::string(1, letter),
           {{"text-anchor", "middle"},
            {"font-weight", "600"},
            {"fill", letter == 'R' ? color::kCard : color::kInk}});
}

void Strip::draw_ruler(Svg& svg, double baseline) const {
  const double room = text_width(notation::with_commas(window_.first + window_.cells), 12) + 14;
  const std::uint64_t step =
      round_step((pitch_ < kSeparatedPitch ? std::max(room, 70.0) : room) / pitch_);
  for (std::uint64_t cell = (window_.first + step - 1) / step * step; window_.contains(cell);
       cell += step) {
    // A long number would stick out of the card.
    if (x(cell) + room / 2 > left_ + width() + 20) break;
    svg.text(x(cell), baseline, notation::with_commas(cell),
             {{"text-anchor", "middle"}, {"font-size", 12}, {"fill", color::kMuted}});
  }
}

std::string_view color_of_token(char letter) {
  if (letter == 'X') return color::kShade;
  return letter == 'R' ? color::kBlue : color::kOrange;
}

std::vector<LegendEntry> token_legend() {
  return {{color_of_token('L'), "L moves left"},
          {color_of_token('R'), "R moves right"},
          {color_of_token('X'), "X is empty"}};
}

std::uint64_t round_step(double least) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t digit : {1, 2, 5}) {
      if (static_cast<double>(digit * power) >= least) return digit * power;
    }
  }
}

}  // namespace quintet::picture
