#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/text/text.hpp"
#include "lane/picture/picture.hpp"
#include "lane/picture/strip.hpp"
#include "lane/text/explain.hpp"

namespace quintet::picture {
namespace {

constexpr double kStartTop = 16;
constexpr double kFieldTop = kStartTop + Strip::kHeight;
constexpr double kPadding = 12;  ///< Between a strip and the nearest round.
constexpr double kLineSpacing = 3.9;
constexpr std::uint64_t kMostBends = 200;

/// The rounds, placed down the picture.
struct Timeline {
  explicit Timeline(std::uint64_t count)
      : rounds(count), pitch(std::min(44.0, 400 / std::max(1.0, static_cast<double>(count)))) {}

  [[nodiscard]] double y(std::uint64_t round) const {
    return kFieldTop + kPadding + pitch * static_cast<double>(round);
  }
  [[nodiscard]] double bottom() const { return y(rounds) + kPadding; }

  std::uint64_t rounds;
  double pitch;
};

std::string round_label(std::uint64_t round) { return "round " + notation::with_commas(round); }

void draw_rounds(Svg& svg, const Strip& strip, const Timeline& time) {
  const std::uint64_t step = round_step((time.pitch < 16 ? 36 : 16) / time.pitch);
  for (std::uint64_t round = step; round < time.rounds + step; round += step) {
    const std::uint64_t shown = std::min(round, time.rounds);
    if (shown < time.rounds && time.y(time.rounds) - time.y(shown) < 15) continue;
    svg.add("path", {{"d", fmt::format("M{} {}h{}", number(strip.left()), number(time.y(shown)),
                                       number(strip.width()))},
                     {"stroke", color::kRule}});
    svg.text(strip.left() - 10, time.y(shown) + 4, round_label(shown),
             {{"text-anchor", "end"}, {"font-size", 11}, {"fill", color::kMuted}});
  }
}

/// The corners of one token's line.
std::string world_line(const lane::Traffic& traffic, std::size_t index, const Strip& strip,
                       const Timeline& time) {
  const std::uint64_t steps = std::clamp<std::uint64_t>(time.rounds, 1, kMostBends);
  std::vector<std::pair<double, double>> points{
      {strip.x(traffic.tokens[index].move.from), kFieldTop}};
  for (std::uint64_t step = 0; step <= steps; ++step) {
    const std::uint64_t round = time.rounds * step / steps;
    points.emplace_back(strip.x(traffic.position(index, round)), time.y(round));
  }
  points.emplace_back(points.back().first, time.bottom());

  std::string corners;
  auto [last_x, last_y] = points.front();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y] = points[i];
    if (i > 0 && i + 1 < points.size()) {
      const auto [next_x, next_y] = points[i + 1];
      if (std::abs(last_x + (next_x - last_x) * (y - last_y) / (next_y - last_y) - x) < 0.01)
        continue;
    }
    corners += fmt::format("{}{},{}", i == 0 ? "" : " ", number(x), number(y));
    last_x = x;
    last_y = y;
  }
  return corners;
}

/// The tokens that pass through the window, but for those whose lines would run together.
std::vector<std::size_t> visible_tokens(const lane::Traffic& traffic, const Strip& strip) {
  std::vector<std::size_t> visible;
  for (std::size_t index = 0; index < traffic.tokens.size(); ++index) {
    const auto [from, to] = traffic.tokens[index].move;
    if (std::max(from, to) < traffic.window.first || std::min(from, to) > traffic.window.last())
      continue;
    if (!visible.empty()) {
      const lane::Move drawn = traffic.tokens[visible.back()].move;
      const auto apart = static_cast<double>(std::max(from - drawn.from, to - drawn.to));
      if (apart * strip.pitch() < kLineSpacing) continue;
    }
    visible.push_back(index);
  }
  return visible;
}

}  // namespace

std::string draw(const lane::Traffic& traffic) {
  const Timeline time(traffic.effort.rounds);
  const Strip strip(traffic.window, std::ceil(text_width(round_label(time.rounds), 11)) + 14);
  std::string subtitle = notation::scope_of(traffic);
  if (subtitle.empty())
    subtitle = "A slanted line is a token that moves; an upright one waits or is home";
  if (strip.pitch() < kLineSpacing) subtitle += ". Close tokens share a line";
  Svg svg(strip.left() + strip.width(), time.bottom() + Strip::kHeight,
          "true: " + notation::summary_of(traffic), subtitle);
  strip.draw_ruler(svg, kStartTop - 6);
  strip.draw_cells(svg, kStartTop, "START");
  strip.draw_cells(svg, time.bottom(), "END");
  draw_rounds(svg, strip, time);

  const std::vector<std::size_t> visible = visible_tokens(traffic, strip);
  for (const std::size_t index : visible) {
    const lane::Traffic::Token& token = traffic.tokens[index];
    strip.draw_token(svg, kStartTop, token.move.from, token.letter);
    strip.draw_token(svg, time.bottom(), token.move.to, token.letter);
  }
  // An inner <svg> clips the lines that leave the window.
  svg.open("svg", {{"x", strip.left()},
                   {"width", strip.width()},
                   {"height", time.bottom()},
                   {"viewBox", fmt::format("{} 0 {} {}", number(strip.left()),
                                           number(strip.width()), number(time.bottom()))},
                   {"fill", "none"},
                   {"stroke-width", std::clamp(strip.pitch() / 5, 1.4, 4.0)},
                   {"stroke-linejoin", "round"}});
  for (const std::size_t index : visible) {
    svg.add("polyline", {{"points", world_line(traffic, index, strip, time)},
                         {"stroke", color_of_token(traffic.tokens[index].letter)}});
  }
  svg.close();
  svg.legend(token_legend());
  return svg.finish();
}

}  // namespace quintet::picture
