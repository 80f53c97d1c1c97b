#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "common/core/stopwatch.hpp"
#include "puzzle/engine/fast/grid.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/engine/play.hpp"

namespace quintet::puzzle {
namespace fast {
namespace {

/// The moves are cut into stretches of each of these lengths in turn.
constexpr std::array<std::size_t, 6> kStretchLengths{16, 24, 40, 64, 100, 160};
/// The effort for all stretches of one length, and the most for each move in them.
constexpr double kSecondsForPass = 0.25;
constexpr double kMostSecondsForMove = 50e-6;
/// With less effort than this for each move, no search is wide enough to gain.
constexpr double kLeastSecondsForMove = 2e-6;

Path without_undone_moves(const Path& path) {
  Path kept;
  for (const Move move : path) extend(kept, move);
  return kept;
}

/// A board and its goal that only `stretch` tells apart, on the least rectangle that holds it.
Instance puzzle_of(std::span<const Move> stretch) {
  Area area{};
  int row = 0;
  int column = 0;
  std::string letters;
  for (const Move move : stretch) {
    row += static_cast<int>(move == kBlankDown) - static_cast<int>(move == kBlankUp);
    column += static_cast<int>(move == kBlankRight) - static_cast<int>(move == kBlankLeft);
    area = {std::min(area.top, row), std::min(area.left, column), std::max(area.bottom, row),
            std::max(area.right, column)};
    letters += kMoveLetters[move];
  }
  std::vector<int> tiles(area.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  std::swap(tiles[0], tiles[-area.top * area.width() - area.left]);
  const Board before(area.height(), area.width(), std::move(tiles));
  return {before, play(before, letters)};
}

/// Solves each stretch of `length` moves afresh, and keeps whichever is shorter.
Path with_shorter_stretches(const Path& path, std::size_t length, const Control& control,
                            std::uint64_t& nodes) {
  const double seconds_for_move =
      std::min(kSecondsForPass / static_cast<double>(path.size() + 1), kMostSecondsForMove);
  if (seconds_for_move < kLeastSecondsForMove) return path;
  const Control alone{.threads = 1, .cancelled = control.cancelled};
  Path shorter;
  for (std::size_t first = 0; first < path.size(); first += length) {
    control.report({"shortening", first, path.size()});
    const auto stretch = std::span(path).subspan(first, std::min(length, path.size() - first));
    const auto [before, after] = puzzle_of(stretch);
    const Solution found = solve_fast_within(
        before, after, seconds_for_move * static_cast<double>(stretch.size()), alone);
    nodes += found.nodes;
    const Path other = path_of(before, found.moves);
    for (const Move move : other.size() < stretch.size() ? std::span(other) : stretch) {
      extend(shorter, move);
    }
  }
  return shorter;
}

}  // namespace
}  // namespace fast

Solution shorten(const Board& board, const Board& goal, std::string_view moves,
                 const Control& control) {
  const Stopwatch stopwatch;
  if (const std::int64_t left = manhattan_distance(play(board, moves), goal); left > 0) {
    throw InputError(fmt::format(
        "the moves do not solve the board: they end at a Manhattan distance of {} from the goal",
        left));
  }
  Solution best = solve_fast(board, goal, control);
  Path path = fast::without_undone_moves(path_of(board, moves));
  for (const std::size_t length : fast::kStretchLengths) {
    if (!best.optimal) path = fast::with_shorter_stretches(path, length, control, best.nodes);
  }
  if (std::ssize(path) <= best.length()) {
    best.tiles.clear();
    best.moves.clear();
    write_moves(board, path, best);
    best.optimal = best.length() == best.lower_bound;
  }
  best.seconds = stopwatch.seconds();
  return best;
}

}  // namespace quintet::puzzle
