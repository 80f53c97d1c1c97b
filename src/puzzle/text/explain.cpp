#include "puzzle/text/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "common/text/text.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kPageWidth = 80;
constexpr std::size_t kGapBetweenBoards = 3;
/// Every move is shown if the boards take no more lines than this, as on any 4x4 board.
constexpr std::size_t kMostLinesForEveryMove = 126;
constexpr std::size_t kLinesForSomeMoves = 36;
constexpr int kTallestShownBoard = 20;

/// A caption, then a line for each row.
using Panel = std::vector<std::string>;

std::size_t tile_width(const puzzle::Board& board) {
  return std::to_string(board.cells() - 1).size() + 2;
}

bool fits_on_page(const puzzle::Board& board) {
  return tile_width(board) * board.columns() <= kPageWidth && board.rows() <= kTallestShownBoard;
}

/// `marked` stands in brackets, unless it is 0.
Panel board_panel(std::string caption, const puzzle::Board& shape, const std::vector<int>& tiles,
                  int marked = 0) {
  Panel panel{std::move(caption)};
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (cell % shape.columns() == 0) panel.emplace_back();
    const int tile = tiles[cell];
    const std::string label = tile == 0        ? ". "
                              : tile == marked ? fmt::format("[{}]", tile)
                                               : fmt::format("{} ", tile);
    panel.back() += fmt::format("{:>{}}", label, tile_width(shape));
  }
  return panel;
}

std::size_t panels_across(std::size_t width) {
  return std::max<std::size_t>(1, (kPageWidth + kGapBetweenBoards) / (width + kGapBetweenBoards));
}

std::string side_by_side(const std::vector<Panel>& panels) {
  std::size_t width = 0;
  for (const Panel& panel : panels) width = std::max({width, panel[0].size(), panel[1].size()});
  const std::size_t across = panels_across(width);
  std::string text;
  for (std::size_t first = 0; first < panels.size(); first += across) {
    text += '\n';
    for (std::size_t line = 0; line < panels[0].size(); ++line) {
      for (std::size_t i = first; i < std::min(first + across, panels.size()); ++i) {
        text += fmt::format("{:<{}}", panels[i][line], width + kGapBetweenBoards);
      }
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
  }
  return text;
}

std::string paragraph(std::string_view text) { return wrapped(text, kPageWidth); }

std::string_view way_name(char move) {
  return move == 'U' ? "up" : move == 'D' ? "down" : move == 'L' ? "left" : "right";
}

/// How a person could come to the answer.
std::string method_for(const puzzle::Solution& solution) {
  if (!solution.optimal) {
    return "A quick way to some solution is to bring the tiles home a row or a column at a time.";
  }
  return fmt::format(
      "List the boards that are one move away, then the new ones that are one move from those, "
      "and so on: the goal first turns up in round {}.",
      solution.length());
}

std::string listed_moves(const puzzle::Solution& solution) {
  return "Moves (the way the tile goes; R2 is R twice):\n  " +
         wrapped(run_length_moves(solution.moves), kPageWidth, 2, is_letter);
}

std::string boards_on_the_way(const puzzle::Board& board, const puzzle::Solution& solution) {
  constexpr std::size_t kUsualCaption = 12;
  const std::size_t across =
      panels_across(std::max(kUsualCaption, tile_width(board) * board.columns()));
  const auto room = [&](std::size_t lines) {
    return across * std::max<std::size_t>(3, lines / (board.rows() + 2)) - 1;
  };
  const std::size_t moves = solution.moves.size();
  const std::size_t steps =
      moves <= room(kMostLinesForEveryMove) ? moves : room(kLinesForSomeMoves);

  Playback playback(board, solution);
  std::vector<Panel> panels{board_panel("start", board, board.tiles())};
  for (std::size_t step = 1; step <= steps; ++step) {
    const std::size_t made = step * moves / steps;
    playback.advance_to(made);
    if (steps < moves) {
      panels.push_back(board_panel(fmt::format("after {}", made), board, playback.tiles()));
    } else {
      const int tile = solution.tiles[made - 1];
      const std::string_view way = way_name(solution.moves[made - 1]);
      panels.push_back(
          board_panel(fmt::format("{}: {} {}", made, tile, way), board, playback.tiles(), tile));
    }
  }
  return side_by_side(panels);
}

std::string distances_on_the_way(const puzzle::Board& board, const puzzle::Board& goal,
                                 const puzzle::Solution& solution) {
  std::string text = fmt::format("\nThe board is too large to show.\n{:>12}{:>16}{:>20}\n", "moves",
                                 "tiles in place", "Manhattan distance");
  const std::size_t steps = std::min<std::size_t>(solution.moves.size(), 10);
  Playback playback(board, solution);
  for (std::size_t step = 0; step <= steps; ++step) {
    const std::size_t made = step * solution.moves.size() / steps;
    playback.advance_to(made);
    int placed = 0;
    for (int cell = 0; cell < board.cells(); ++cell) {
      placed += goal.tiles()[cell] != 0 && goal.tiles()[cell] == playback.tiles()[cell] ? 1 : 0;
    }
    const puzzle::Board now(board.rows(), board.columns(), playback.tiles());
    text += fmt::format("{:>12}{:>16}{:>20}\n", made, placed, manhattan_distance(now, goal));
  }
  return text;
}

std::string moves_and_boards(const puzzle::Board& board, const puzzle::Board& goal,
                             const puzzle::Solution& solution) {
  return listed_moves(solution) + (fits_on_page(board)
                                       ? boards_on_the_way(board, solution)
                                       : distances_on_the_way(board, goal, solution));
}

bool is_one_line(const puzzle::Board& board) { return board.rows() == 1 || board.columns() == 1; }

/// The fewest exchanges of two cells that turn `board` into `goal`: cells less cycles.
int exchanges_between(const puzzle::Board& board, const puzzle::Board& goal) {
  const std::vector<int> homes = tile_cells(goal);
  std::vector<bool> seen(board.cells());
  int exchanges = board.cells();
  for (int first = 0; first < board.cells(); ++first) {
    if (!seen[first]) --exchanges;
    for (int cell = first; !seen[cell]; cell = homes[board.tiles()[cell]]) seen[cell] = true;
  }
  return exchanges;
}

std::string explain_obstacle(const puzzle::Board& board, const puzzle::Board& goal) {
  const std::string_view rule =
      is_one_line(board)
          ? "Tiles in a single line can never pass each other."
          : "Each move exchanges two cells and takes the blank one step, so on a solvable board "
            "the exchanges that would reach the goal and the blank's steps to its place are both "
            "even or both odd.";
  std::string text = paragraph(fmt::format("No moves solve this board. {}", rule));
  text += paragraph(describe_obstacle(board, goal));
  if (!is_one_line(board)) text += "Exchanging any two tiles would make it solvable.\n";
  if (!fits_on_page(board)) return text;
  return text + side_by_side({board_panel("board", board, board.tiles()),
                              board_panel("goal", goal, goal.tiles())});
}

}  // namespace

std::string explain_slide(const puzzle::Board& board, const puzzle::Board& goal,
                          const puzzle::Solution& solution) {
  if (!solution.solvable) return explain_obstacle(board, goal);
  if (solution.moves.empty()) return "The board is already at the goal.\n";
  return paragraph(method_for(solution) + " " + describe_minimum(solution)) +
         moves_and_boards(board, goal, solution);
}

std::string explain_play(const puzzle::Board& board, const puzzle::Board& goal,
                         const puzzle::Solution& record) {
  const std::int64_t left = manhattan_distance(play(board, record.moves), goal);
  const std::string outcome =
      left == 0
          ? "solved"
          : fmt::format("not solved: its tiles are {} from home in all", counted(left, "step"));
  return paragraph(
             fmt::format("After {} the board is {}.", counted(record.length(), "move"), outcome)) +
         (record.moves.empty() ? "" : moves_and_boards(board, goal, record));
}

std::string describe_minimum(const puzzle::Solution& solution) {
  if (solution.optimal) return "No solution is shorter.";
  return fmt::format("A shorter solution may exist, but none of under {}.",
                     counted(solution.lower_bound, "move"));
}

std::string describe_obstacle(const puzzle::Board& board, const puzzle::Board& goal) {
  if (is_one_line(board)) {
    std::vector<int> order = board.tiles();
    std::vector<int> wanted = goal.tiles();
    std::erase(order, 0);
    std::erase(wanted, 0);
    const auto [tile, other] = std::ranges::mismatch(order, wanted);
    return fmt::format("Tile {} comes before {} here, but after it in the goal.", *tile, *other);
  }
  const int columns = board.columns();
  const int steps = std::abs(board.blank() / columns - goal.blank() / columns) +
                    std::abs(board.blank() % columns - goal.blank() % columns);
  const int exchanges = exchanges_between(board, goal);
  const auto parity = [](int count) { return count % 2 == 0 ? "even" : "odd"; };
  return fmt::format("The goal is {} away ({}), but the blank's place is {} away ({}).",
                     counted(exchanges, "exchange"), parity(exchanges), counted(steps, "step"),
                     parity(steps));
}

}  // namespace quintet::notation
