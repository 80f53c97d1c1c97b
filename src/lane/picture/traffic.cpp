#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/picture/storyboard.hpp"
#include "common/text/text.hpp"
#include "lane/picture/picture.hpp"
#include "lane/picture/strip.hpp"
#include "lane/text/explain.hpp"

namespace quintet::picture {
namespace {

constexpr double kStartTop = 16;
constexpr double kLineSpacing = 3.9;
constexpr std::uint64_t kMostBends = 200;
constexpr std::uint64_t kMostPlayedRounds = 500;

/// The rounds, placed down the picture. START is round 0, and END is the last.
struct Timeline {
  explicit Timeline(std::uint64_t count)
      : rounds(count), pitch(std::min(52.0, 340 / std::max(1.0, static_cast<double>(count)))) {}

  /// The middle of a strip that shows that round.
  [[nodiscard]] double y(std::uint64_t round) const {
    return kStartTop + Strip::kHeight / 2 + pitch * static_cast<double>(round);
  }
  [[nodiscard]] double end() const { return y(std::max<std::uint64_t>(rounds, 1)); }
  [[nodiscard]] double end_top() const { return end() - Strip::kHeight / 2; }

  std::uint64_t rounds;
  double pitch;
};

/// Long numbers stand alone, to leave room for the lane.
std::string round_label(std::uint64_t round, std::uint64_t rounds) {
  return (rounds < 100 ? "round " : "") + notation::with_commas(round);
}

void draw_rounds(Svg& svg, const Strip& strip, const Timeline& time) {
  const std::uint64_t step = round_step((time.pitch < 20 ? 36 : 20) / time.pitch);
  for (std::uint64_t round = step; time.y(round) < time.end() - 19; round += step) {
    svg.add("path", {{"d", fmt::format("M{} {}h{}", number(strip.left()), number(time.y(round)),
                                       number(strip.width()))},
                     {"stroke", color::kRule}});
    svg.text(strip.left() - 10, time.y(round) + 4, round_label(round, time.rounds),
             {{"text-anchor", "end"}, {"font-size", 12}, {"fill", color::kMuted}});
  }
}

/// The corners of one token's line.
std::string world_line(const lane::Traffic& traffic, std::size_t index, const Strip& strip,
                       const Timeline& time) {
  const std::uint64_t steps = std::clamp<std::uint64_t>(time.rounds, 1, kMostBends);
  std::vector<std::pair<double, double>> points;
  for (std::uint64_t step = 0; step <= steps; ++step) {
    const std::uint64_t round = time.rounds * step / steps;
    points.emplace_back(strip.x(traffic.position(index, round)), time.y(round));
  }
  if (time.rounds == 0) points.back().second = time.end();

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

/// An inner <svg> clips what leaves the window.
void open_window(Svg& svg, const Strip& strip, double height) {
  svg.open("svg", {{"x", strip.left()},
                   {"width", strip.width()},
                   {"height", height},
                   {"viewBox", fmt::format("{} 0 {} {}", number(strip.left()),
                                           number(strip.width()), number(height))}});
}

/// `steps` holds each token that has moved since the round before, with both its cells.
std::string round_sentence(const lane::Traffic& traffic, std::uint64_t round,
                           const std::vector<std::string>& steps) {
  constexpr std::size_t kMostStepsListed = 5;
  std::string text = fmt::format("Round {} of {}", notation::with_commas(round),
                                 notation::with_commas(traffic.effort.rounds));
  if (!steps.empty() && steps.size() <= kMostStepsListed) {
    text += ": " + notation::joined(steps, ", ");
  } else {
    text += fmt::format(": {} of the tokens shown move", steps.size());
  }
  return text + (round == traffic.effort.rounds ? ", and the lane is END." : ".");
}

/// Adds a strip that travels down the diagram, and returns its steps.
std::vector<Step> add_moving_strip(Svg& svg, const lane::Traffic& traffic, const Strip& strip,
                                   const Timeline& time, const std::vector<std::size_t>& visible) {
  const auto token_id = [](std::size_t index) { return fmt::format("token{}", index); };
  svg.open("g", {{"id", "now"}});
  strip.draw_cells(svg, kStartTop, "");
  svg.add("rect", {{"x", strip.left() - 2},
                   {"y", kStartTop - 3},
                   {"width", strip.width() + 4},
                   {"height", Strip::kHeight + 6},
                   {"rx", 5},
                   {"fill", "none"},
                   {"stroke", color::kInk},
                   {"stroke-width", 1.5}});
  open_window(svg, strip, kStartTop + Strip::kHeight);
  for (const std::size_t index : visible) {
    svg.open("g", {{"id", token_id(index)}});
    strip.draw_token(svg, kStartTop, traffic.tokens[index].move.from, traffic.tokens[index].letter);
    svg.close();
  }
  svg.close();
  svg.close();

  std::vector<Step> steps{{time.rounds == 0
                               ? "START is END already."
                               : "This is START. In each round, every token that can step does."}};
  const std::uint64_t count = std::min(time.rounds, kMostPlayedRounds);
  for (std::uint64_t step = 1; step <= count; ++step) {
    const std::uint64_t round = time.rounds * step / count;
    std::vector<Change> changes{move_to("now", 0, time.y(round) - time.y(0))};
    std::vector<std::string> listed;
    for (const std::size_t index : visible) {
      const std::uint64_t from = traffic.position(index, time.rounds * (step - 1) / count);
      const std::uint64_t to = traffic.position(index, round);
      if (from == to) continue;
      changes.push_back(
          move_to(token_id(index), strip.x(to) - strip.x(traffic.tokens[index].move.from), 0));
      listed.push_back(
          fmt::format("{} goes from {} to {}", traffic.tokens[index].letter, from, to));
    }
    steps.push_back({round_sentence(traffic, round, listed), std::move(changes)});
  }
  return steps;
}

}  // namespace

std::string draw(const lane::Traffic& traffic, const Request& request) {
  const Timeline time(traffic.effort.rounds);
  const Strip strip(traffic.window,
                    std::max(68.0, text_width(round_label(time.rounds, time.rounds), 12) + 14));
  std::string subtitle = notation::scope_of(traffic);
  if (subtitle.empty())
    subtitle = "A slanted line is a token that moves; an upright one waits or is home";
  if (strip.pitch() < kLineSpacing) subtitle += ". Close tokens share a line";
  if (time.rounds >= 100) subtitle += ". Rounds run down";
  const double height = time.end_top() + Strip::kHeight + 4;
  Svg svg(strip.left() + strip.width(), height, "true: " + notation::summary_of(traffic), subtitle);
  strip.draw_ruler(svg, kStartTop - 7);
  draw_rounds(svg, strip, time);
  strip.draw_cells(svg, kStartTop, "START");
  strip.draw_cells(svg, time.end_top(), "END");

  const std::vector<std::size_t> visible = visible_tokens(traffic, strip);
  open_window(svg, strip, height);
  svg.open("g", {{"fill", "none"},
                 {"stroke-width", std::clamp(strip.pitch() / 5, 1.4, 4.0)},
                 {"stroke-linejoin", "round"},
                 {"opacity", request.is_page() ? 0.45 : 1}});
  for (const std::size_t index : visible) {
    svg.add("polyline", {{"points", world_line(traffic, index, strip, time)},
                         {"stroke", color_of_token(traffic.tokens[index].letter)}});
  }
  svg.close();
  for (const std::size_t index : visible) {
    const auto& [place, move, letter] = traffic.tokens[index];
    if (traffic.window.contains(move.from)) strip.draw_token(svg, kStartTop, move.from, letter);
    if (traffic.window.contains(move.to)) strip.draw_token(svg, time.end_top(), move.to, letter);
  }
  svg.close();
  svg.legend(token_legend());
  if (!request.is_page()) return svg.finish(request.title);
  const std::vector<Step> steps = add_moving_strip(svg, traffic, strip, time, visible);
  return stepping_page(svg, steps, request);
}

}  // namespace quintet::picture
