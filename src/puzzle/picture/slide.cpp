#include "puzzle/picture/slide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text/text.hpp"
#include "puzzle/picture/tray.hpp"
#include "puzzle/text/explain.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::picture {
namespace {

using notation::with_commas;

constexpr double kBoardGap = 12;
constexpr double kCaptionRoom = 20;
constexpr int kLongestNumberedSide = 16;

struct SlideScene {
  const puzzle::Board& board;
  const puzzle::Board& goal;
  const puzzle::Solution& solution;

  [[nodiscard]] int longest_side() const { return std::max(board.rows(), board.columns()); }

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

  /// The tile that the `count`-th move slides, and which way.
  [[nodiscard]] std::pair<int, std::string_view> move(std::size_t count) const {
    constexpr std::array<std::string_view, 4> kWays{"up", "down", "left", "right"};
    return {solution.tiles[count - 1],
            kWays.at(std::string_view("UDLR").find(solution.moves[count - 1]))};
  }
};

struct Frame {
  std::string caption;
  std::vector<int> tiles;
  int moved = 0;
};

/// The board after each move, or after evenly spaced ones if there are more than `most` boards.
std::vector<Frame> frames_of(const SlideScene& scene, std::size_t most) {
  if (!scene.solution.solvable)
    return {{"board", scene.board.tiles()}, {"goal", scene.goal.tiles()}};
  const std::size_t moves = scene.solution.moves.size();
  const std::size_t count = std::min(moves, most - 1);
  notation::Playback playback(scene.board, scene.solution);
  std::vector<Frame> frames{{"start", scene.board.tiles()}};
  for (std::size_t i = 1; i <= count; ++i) {
    const std::size_t made = i * moves / count;
    playback.advance_to(made);
    const auto [tile, way] = scene.move(made);
    frames.push_back(count == moves ? Frame{fmt::format("{} {}", tile, way), playback.tiles(), tile}
                                    : Frame{"move " + with_commas(made), playback.tiles()});
  }
  return frames;
}

std::string board_strip(const SlideScene& scene, std::string_view title) {
  const bool shows_tiles = scene.longest_side() <= kLongestNumberedSide;
  const std::size_t fitting = shows_tiles ? std::clamp(16 / scene.longest_side(), 1, 3) : 3;
  const std::vector<Frame> frames =
      frames_of(scene, fitting == 3 && shows_tiles ? 12 : 3 * fitting);
  const auto columns = static_cast<double>(std::min(fitting, frames.size()));
  const double pitch =
      (kNarrowWidth + kBoardGap) / std::max(columns, std::min(2.0, static_cast<double>(fitting)));
  const Tray tray(scene.goal, pitch - kBoardGap, shows_tiles);
  const double row_height = kCaptionRoom + tray.height() + kBoardGap / 2;
  Svg svg = scene.canvas(columns * pitch - kBoardGap,
                         std::ceil(static_cast<double>(frames.size()) / columns) * row_height);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const auto place = static_cast<double>(i);
    svg.open("g",
             {{"transform", translation(std::fmod(place, columns) * pitch,
                                        std::floor(place / columns) * row_height + kCaptionRoom)}});
    svg.text(0, -6, frames[i].caption);
    tray.draw(svg, frames[i].tiles, frames[i].moved);
    svg.close();
  }
  svg.legend(tray.legend());
  return svg.finish(title);
}

std::string opening_sentence(const SlideScene& scene) {
  if (!scene.solution.solvable) return "This is the board.";
  return fmt::format("The board starts so, {} from its goal.",
                     notation::counted(scene.solution.moves.size(), "move"));
}

std::string sliding_page(const SlideScene& scene, const Request& request) {
  const Tray tray(scene.goal, kNarrowWidth, true);
  Svg svg = scene.canvas(tray.width(), tray.height());
  tray.draw_loose_tiles(svg);
  svg.legend(tray.legend());

  std::vector<Step> steps;
  const auto add_board = [&](std::string sentence, const puzzle::Board& board) {
    steps.push_back({std::move(sentence)});
    for (int cell = 0; cell < board.cells(); ++cell) {
      if (board.tiles()[cell] != 0) tray.place(board.tiles()[cell], cell, steps.back().changes);
    }
  };
  add_board(opening_sentence(scene), scene.board);
  if (!scene.solution.solvable) {
    add_board("This is the goal, which no moves reach.", scene.goal);
    return stepping_page(svg, steps, request);
  }
  const std::size_t moves = scene.solution.moves.size();
  notation::Playback playback(scene.board, scene.solution);
  for (std::size_t made = 1; made <= moves; ++made) {
    const auto [tile, way] = scene.move(made);
    playback.advance_to(made);
    steps.push_back(
        {fmt::format("Move {} of {}: tile {} slides {}{}.", with_commas(made), with_commas(moves),
                     tile, way, made == moves ? ", and the board is solved" : "")});
    tray.place(tile, playback.cell_of(tile), steps.back().changes);
  }
  return stepping_page(svg, steps, request);
}

std::string distance_page(const SlideScene& scene, const Request& request) {
  constexpr std::size_t kMostFrames = 41;
  const Tray tray(scene.goal, kNarrowWidth, false);
  Svg svg = scene.canvas(tray.width(), tray.height());
  std::vector<Step> steps;
  for (const Frame& frame : frames_of(scene, kMostFrames)) {
    // Each map covers the one before.
    const std::string id = fmt::format("frame{}", steps.size());
    svg.open("g", {{"id", id}, {"opacity", "0"}});
    tray.draw(svg, frame.tiles);
    svg.close();
    steps.push_back(
        {steps.empty() ? opening_sentence(scene)
                       : fmt::format("How far the tiles are from their places: {}.", frame.caption),
         {show(id)}});
  }
  svg.legend(tray.legend());
  return stepping_page(svg, steps, request);
}

}  // namespace

std::string draw_slide(const puzzle::Board& board, const puzzle::Board& goal,
                       const puzzle::Solution& solution, const Request& request) {
  constexpr std::size_t kMostPlayedMoves = 20'000;
  const SlideScene scene{board, goal, solution};
  if (!request.is_page()) return board_strip(scene, request.title);
  return scene.longest_side() <= kLongestNumberedSide && solution.moves.size() <= kMostPlayedMoves
             ? sliding_page(scene, request)
             : distance_page(scene, request);
}

}  // namespace quintet::picture
