#include <fmt/format.h>

#include <map>

#include "common/picture/storyboard.hpp"
#include "common/text/text.hpp"
#include "lane/picture/picture.hpp"
#include "lane/picture/strip.hpp"
#include "lane/text/explain.hpp"

namespace quintet::picture {
namespace {

constexpr double kUpperTop = 20;
constexpr double kUpperBottom = kUpperTop + Strip::kHeight;
constexpr double kLowerTop = 140;
constexpr double kMiddle = (kUpperBottom + kLowerTop) / 2;
constexpr double kLabelsWidth = 56;

/// Draws the excerpt, and returns each token's cell by its number.
std::map<std::uint64_t, std::uint64_t> draw_excerpt(Svg& svg, const Strip& strip, double top,
                                                    std::string_view name,
                                                    const lane::Excerpt& excerpt) {
  strip.draw_cells(svg, top, name);
  std::map<std::uint64_t, std::uint64_t> cells;
  for (std::size_t offset = 0; offset < excerpt.letters.size(); ++offset) {
    if (excerpt.letters[offset] == 'X') continue;
    strip.draw_token(svg, top, excerpt.window.first + offset, excerpt.letters[offset]);
    cells.emplace(excerpt.tokens_before + cells.size(), excerpt.window.first + offset);
  }
  return cells;
}

std::string link_between(double upper_x, double lower_x) {
  return fmt::format("M{0} {2}C{0} {3} {1} {3} {1} {4}", number(upper_x), number(lower_x),
                     kUpperBottom, kMiddle, kLowerTop);
}

void draw_frame(Svg& svg, const Strip& strip, std::uint64_t cell, double top) {
  svg.add("rect", {{"x", strip.x(cell) - strip.pitch() / 2 - 1},
                   {"y", top - 2},
                   {"width", strip.pitch() + 2},
                   {"height", Strip::kHeight + 4},
                   {"rx", 4},
                   {"fill", "none"},
                   {"stroke", color::kInk},
                   {"stroke-width", 2.5}});
}

/// A broken link with a cross on it. With no partner, the link ends at the cross.
void draw_obstacle(Svg& svg, const lane::Obstacle& obstacle, const Strip& upper,
                   const Strip& lower) {
  const double from = obstacle.start ? upper.x(*obstacle.start) : lower.x(*obstacle.end);
  const double to = obstacle.end ? lower.x(*obstacle.end) : from;
  const std::string link = obstacle.start && obstacle.end
                               ? link_between(from, to)
                               : fmt::format("M{} {}V{}", number(from),
                                             obstacle.start ? kUpperBottom : kLowerTop, kMiddle);
  svg.add("path", {{"d", link},
                   {"fill", "none"},
                   {"stroke", color::kInk},
                   {"stroke-width", 2.5},
                   {"stroke-dasharray", "5 4"}});
  if (obstacle.start) draw_frame(svg, upper, *obstacle.start, kUpperTop);
  if (obstacle.end) draw_frame(svg, lower, *obstacle.end, kLowerTop);
  const double x = (from + to) / 2;
  svg.add("circle", {{"cx", x}, {"cy", kMiddle}, {"r", 10}, {"fill", color::kInk}});
  svg.add("path", {{"d", fmt::format("M{} {}l8 8m0 -8l-8 8", number(x - 4), kMiddle - 4)},
                   {"stroke", color::kCard},
                   {"stroke-width", 2},
                   {"stroke-linecap", "round"}});
}

}  // namespace

std::string draw(const lane::Impasse& impasse, const Request& request) {
  const Strip upper(impasse.start.window, kLabelsWidth);
  const Strip lower(impasse.end.window, kLabelsWidth);
  std::string subtitle = "Tokens never pass one another, so they pair up from the left";
  if (impasse.start.window.cells < impasse.length) {
    subtitle += fmt::format(". Shown: {} of {} cells", impasse.start.window.cells,
                            notation::with_commas(impasse.length));
  }
  Svg svg(kLabelsWidth + upper.width(), kLowerTop + Strip::kHeight + 18,
          "false: " + notation::summary_of(impasse), subtitle);
  upper.draw_ruler(svg, kUpperTop - 9);
  lower.draw_ruler(svg, kLowerTop + Strip::kHeight + 17);
  const auto origins = draw_excerpt(svg, upper, kUpperTop, "START", impasse.start);
  const auto homes = draw_excerpt(svg, lower, kLowerTop, "END", impasse.end);
  std::vector<Step> steps{{"Pair the tokens of START with those of END, from the left."}};
  const auto open_step = [&](std::string sentence) {
    const std::string id = fmt::format("step{}", steps.size());
    svg.open("g", {{"id", id}, {"opacity", request.is_page() ? "0" : "1"}});
    steps.push_back({std::move(sentence), {show(id)}});
  };
  for (const auto& [token, cell] : origins) {
    if (token >= impasse.pairs || !homes.contains(token)) continue;
    const char letter = impasse.start.letters[cell - impasse.start.window.first];
    open_step(fmt::format("The {} at {} pairs with the one at {}, which it can reach.", letter,
                          notation::with_commas(cell), notation::with_commas(homes.at(token))));
    svg.add("path", {{"d", link_between(upper.x(cell), lower.x(homes.at(token)))},
                     {"fill", "none"},
                     {"stroke", color_of_token(letter)},
                     {"stroke-width", 2.5}});
    svg.close();
  }
  open_step(fmt::format("So the answer is false: {}.", notation::summary_of(impasse)));
  draw_obstacle(svg, impasse.obstacle, upper, lower);
  svg.close();
  std::vector<LegendEntry> legend = token_legend();
  legend.push_back(
      {color::kInk, fmt::format("obstacle: {}", notation::name_of(impasse.obstacle.kind))});
  svg.legend(legend);
  return request.is_page() ? stepping_page(svg, steps, request) : svg.finish(request.title);
}

}  // namespace quintet::picture
