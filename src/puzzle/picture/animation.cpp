#include "puzzle/picture/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "common/picture/svg.hpp"
#include "common/text/text.hpp"
#include "puzzle/text/explain.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::picture {
namespace {

constexpr int kMostDrawnTiles = 400;
constexpr int kLongestDrawnSide = 30;
constexpr std::size_t kMostDrawnMoves = 2500;
constexpr double kPauseSeconds = 1.5;
constexpr double kBarSpace = 18;

/// The values that one attribute takes in a loop of `seconds`.
class Timeline {
 public:
  Timeline(double seconds, const std::string& first)
      : seconds_(seconds), values_(first), last_(first) {}

  void at(double time, const std::string& value) {
    times_ += fmt::format(";{:.6f}", time / seconds_);
    values_ += ";" + value;
    last_ = value;
  }

  void glide(double from, double to, const std::string& value) {
    at(from, std::string(last_));
    at(to, value);
  }

  /// `mode` is "linear" or "discrete". An attribute that never changes needs no element.
  void add_to(Svg& svg, std::string_view attribute, std::string_view mode) const {
    if (times_.empty()) return;
    const bool moves = attribute == "transform";  // It then translates, by default.
    svg.add(moves ? "animateTransform" : "animate", {{"attributeName", attribute},
                                                     {"calcMode", mode},
                                                     {"keyTimes", "0" + times_ + ";1"},
                                                     {"values", values_ + ";" + last_},
                                                     {"dur", number(seconds_) + "s"},
                                                     {"repeatCount", "indefinite"}});
  }

 private:
  double seconds_;
  std::string times_;
  std::string values_;
  std::string last_;
};

void draw_progress_bar(Svg& svg, double width, double top, double seconds) {
  svg.add("rect", {{"y", top}, {"width", width}, {"height", 6}, {"rx", 3}, {"fill", color::kRule}});
  svg.open("rect", {{"y", top}, {"width", 0}, {"height", 6}, {"rx", 3}, {"fill", color::kBlue}});
  Timeline length(seconds, "0");
  length.glide(kPauseSeconds, seconds - kPauseSeconds, number(width));
  length.add_to(svg, "width", "linear");
  svg.close();
}

/// Draws numbered tiles in a tray.
class Tray {
 public:
  explicit Tray(const puzzle::Board& goal)
      : goal_(goal),
        side_(std::clamp(std::floor(440.0 / std::max(goal.rows(), goal.columns())), 26.0, 64.0)),
        rim_(std::round(side_ / 12)) {}

  [[nodiscard]] double width() const { return goal_.columns() * side_ + 2 * rim_; }
  [[nodiscard]] double height() const { return goal_.rows() * side_ + 2 * rim_; }

  [[nodiscard]] std::string corner(int cell) const {
    const auto [row, column] = std::div(cell, goal_.columns());
    return fmt::format("{} {}", number(rim_ + column * side_), number(rim_ + row * side_));
  }

  [[nodiscard]] std::string fill(int tile, int cell) const {
    return std::string(goal_.tiles()[cell] == tile ? color::kSky : color::kOrange);
  }

  /// `places` and `fills` are by tile, or empty for a board that stands still.
  void draw(Svg& svg, const puzzle::Board& board, const std::vector<Timeline>& places = {},
            const std::vector<Timeline>& fills = {}) const {
    const double gap = rim_ / 2;
    const double font = side_ * 0.44;
    svg.add("rect",
            {{"width", width()}, {"height", height()}, {"rx", 2 * rim_}, {"fill", color::kMuted}});
    svg.open("g", {{"font-size", font}, {"font-weight", "600"}, {"text-anchor", "middle"}});
    for (int cell = 0; cell < board.cells(); ++cell) {
      const int tile = board.tiles()[cell];
      if (tile == 0) continue;
      svg.open("g", {{"transform", fmt::format("translate({})", corner(cell))}});
      if (!places.empty()) places[tile].add_to(svg, "transform", "linear");
      svg.open("rect", {{"x", gap},
                        {"y", gap},
                        {"width", side_ - 2 * gap},
                        {"height", side_ - 2 * gap},
                        {"rx", rim_},
                        {"fill", fill(tile, cell)}});
      if (!fills.empty()) fills[tile].add_to(svg, "fill", "discrete");
      svg.close();
      svg.text(side_ / 2, side_ / 2 + 0.36 * font, std::to_string(tile));
      svg.close();
    }
    svg.close();
  }

 private:
  const puzzle::Board& goal_;
  double side_;
  double rim_;
};

struct Scene {
  const puzzle::Board& board;
  const puzzle::Board& goal;
  const puzzle::Solution& solution;

  [[nodiscard]] Svg canvas(double width, double height) const {
    const std::string shape = fmt::format("{}×{}", board.rows(), board.columns());
    if (!solution.solvable) {
      return {width, height, fmt::format("This {} board has no solution", shape),
              notation::describe_obstacle(board, goal)};
    }
    return {width, height,
            fmt::format("{} solved in {}", shape, notation::counted(solution.moves.size(), "move")),
            notation::describe_minimum(solution)};
  }
};

std::string with_tile_legend(Svg svg) {
  svg.legend({{color::kOrange, "out of place"}, {color::kSky, "in place"}});
  return svg.finish();
}

std::string draw_board_and_goal(const Scene& scene) {
  constexpr double kCaption = 22;
  constexpr double kGap = 28;
  const Tray tray(scene.goal);
  const bool stacked = tray.width() > 460;
  const double across = stacked ? 0 : tray.width() + kGap;
  const double down = stacked ? tray.height() + kCaption + kGap / 2 : 0;
  Svg svg = scene.canvas(across + tray.width(), down + kCaption + tray.height());
  const auto draw = [&](std::string_view caption, const puzzle::Board& board, double x, double y) {
    svg.open("g", {{"transform", fmt::format("translate({} {})", x, y + kCaption)}});
    svg.text(0, -8, caption);
    tray.draw(svg, board);
    svg.close();
  };
  draw("board", scene.board, 0, 0);
  draw("goal", scene.goal, across, down);
  return with_tile_legend(std::move(svg));
}

std::string draw_sliding_tiles(const Scene& scene) {
  const auto& [board, goal, solution] = scene;
  const Tray tray(goal);
  const auto moves = static_cast<double>(solution.moves.size());
  const double beat = std::clamp(30 / std::max(moves, 1.0), 0.04, 0.5);
  const double seconds = 2 * kPauseSeconds + moves * beat;

  notation::Playback playback(board, solution);
  std::vector<Timeline> places;
  std::vector<Timeline> fills;
  for (int tile = 0; tile < board.cells(); ++tile) {
    places.emplace_back(seconds, tray.corner(playback.cell_of(tile)));
    fills.emplace_back(seconds, tray.fill(tile, playback.cell_of(tile)));
  }
  for (std::size_t move = 0; move < solution.tiles.size(); ++move) {
    const int tile = solution.tiles[move];
    const double start = kPauseSeconds + static_cast<double>(move) * beat;
    playback.advance_to(move + 1);
    places[tile].glide(start, start + 0.7 * beat, tray.corner(playback.cell_of(tile)));
    fills[tile].at(start + 0.5 * beat, tray.fill(tile, playback.cell_of(tile)));
  }
  Svg svg = scene.canvas(tray.width(), tray.height() + (moves > 0 ? kBarSpace : 0));
  tray.draw(svg, board, places, fills);
  if (moves > 0) draw_progress_bar(svg, tray.width(), tray.height() + kBarSpace - 6, seconds);
  return with_tile_legend(std::move(svg));
}

struct DistanceBand {
  int least;
  std::string_view color;
  std::string_view label;
};

constexpr std::array<DistanceBand, 5> kDistanceBands{{{0, color::kSky, "in place"},
                                                      {1, color::kYellow, "1–3 steps away"},
                                                      {4, color::kOrange, "4–11"},
                                                      {12, color::kVermilion, "12–39"},
                                                      {40, "#6b2400", "40 or more"}}};

/// The band of each square of `block` × `block` cells, by rows, from its tiles' mean distance.
std::vector<std::vector<int>> banded_blocks(const std::vector<int>& tiles,
                                            const puzzle::Board& goal, int block) {
  const std::vector<int> homes = notation::tile_cells(goal);
  const int columns = goal.columns();
  std::vector<std::vector<int>> bands;
  for (int top = 0; top < goal.rows(); top += block) {
    bands.emplace_back();
    for (int left = 0; left < columns; left += block) {
      int sum = 0;
      int count = 0;
      for (int row = top; row < std::min(top + block, goal.rows()); ++row) {
        for (int column = left; column < std::min(left + block, columns); ++column, ++count) {
          const int home = homes[tiles[row * columns + column]];
          sum += std::abs(home / columns - row) + std::abs(home % columns - column);
        }
      }
      const int mean = (sum + count - 1) / count;  // Rounded up, so that one stray tile shows.
      const auto* above = std::ranges::upper_bound(kDistanceBands, mean, {}, &DistanceBand::least);
      bands.back().push_back(static_cast<int>(above - kDistanceBands.begin()) - 1);
    }
  }
  return bands;
}

void draw_bands(Svg& svg, const std::vector<std::vector<int>>& bands) {
  std::array<std::string, kDistanceBands.size()> paths;
  for (std::size_t y = 0; y < bands.size(); ++y) {
    for (std::size_t x = 0, end = 0; x < bands[y].size(); x = end) {
      while (end < bands[y].size() && bands[y][end] == bands[y][x]) ++end;
      paths[bands[y][x]] += fmt::format("M{} {}.5h{}", x, y, end - x);
    }
  }
  for (std::size_t band = 0; band < paths.size(); ++band) {
    if (paths[band].empty()) continue;
    svg.add("path", {{"d", paths[band]}, {"stroke", kDistanceBands[band].color}});
  }
}

std::string draw_distance_map(const Scene& scene) {
  constexpr double kMostBlocks = 2500;
  constexpr std::size_t kMostFrames = 40;
  constexpr double kFrameSeconds = 0.25;
  const auto& [board, goal, solution] = scene;
  const auto block = static_cast<int>(std::ceil(std::sqrt(board.cells() / kMostBlocks)));
  const int across = (board.columns() + block - 1) / block;
  const int down = (board.rows() + block - 1) / block;
  const int scale = std::max(4, 450 / std::max(across, down));
  const std::size_t steps = std::min(solution.moves.size(), kMostFrames);
  const double seconds = 2 * kPauseSeconds + static_cast<double>(steps) * kFrameSeconds;

  Svg svg = scene.canvas(across * scale, down * scale + (steps > 0 ? kBarSpace : 0));
  svg.open("g",
           {{"transform", fmt::format("scale({})", scale)}, {"shape-rendering", "crispEdges"}});
  notation::Playback playback(board, solution);
  for (std::size_t step = 0; step <= steps; ++step) {
    if (step > 0) playback.advance_to(step * solution.moves.size() / steps);
    const std::string at_first = step == 0 ? "visible" : "hidden";
    const double start = kPauseSeconds + static_cast<double>(step) * kFrameSeconds;
    Timeline visibility(seconds, at_first);
    if (step > 0) visibility.at(start, "visible");
    if (step < steps) visibility.at(start + kFrameSeconds, "hidden");
    svg.open("g", {{"visibility", at_first}});
    visibility.add_to(svg, "visibility", "discrete");
    draw_bands(svg, banded_blocks(playback.tiles(), goal, block));
    svg.close();
  }
  svg.close();
  if (steps > 0) draw_progress_bar(svg, across * scale, down * scale + kBarSpace - 6, seconds);

  std::vector<LegendEntry> legend;
  legend.reserve(kDistanceBands.size());
  for (const auto& band : kDistanceBands) legend.push_back({band.color, std::string(band.label)});
  svg.legend(std::move(legend));
  return svg.finish();
}

}  // namespace

std::string draw_slide(const puzzle::Board& board, const puzzle::Board& goal,
                       const puzzle::Solution& solution) {
  const Scene scene{board, goal, solution};
  if (board.cells() > kMostDrawnTiles ||
      std::max(board.rows(), board.columns()) > kLongestDrawnSide ||
      solution.moves.size() > kMostDrawnMoves) {
    return draw_distance_map(scene);
  }
  return solution.solvable ? draw_sliding_tiles(scene) : draw_board_and_goal(scene);
}

}  // namespace quintet::picture
