#include "check/puzzle/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace quintet::check {
namespace {

/// The search recurses once for each move.
constexpr std::int64_t kDeepestProof = 1000;

/// Depth-first search, cut off by the Manhattan distance.
class ShorterSolutionSearch {
 public:
  enum class Result { found, none, gave_up };

  ShorterSolutionSearch(const SlideClaim& claim, std::uint64_t most_nodes)
      : board_(claim.board), home_(board_.tiles.size()), nodes_left_(most_nodes) {
    for (int cell = 0; cell < std::ssize(home_); ++cell) {
      places_.emplace_back(cell / board_.columns, cell % board_.columns);
      home_[claim.goal.tiles[cell]] = places_.back();
      neighbors_.emplace_back();
      for (const char move : std::string_view("UDLR")) {
        const int neighbor = moving_cell(board_, cell, move);
        if (neighbor >= 0) neighbors_.back().push_back(neighbor);
      }
    }
  }

  /// Looks for a solution of at most `moves`. `distance` is the board's Manhattan distance.
  Result within(std::int64_t moves, std::int64_t distance) {
    return visit(board_.blank(), -1, moves, distance);
  }

 private:
  [[nodiscard]] int steps_home(int tile, int cell) const {
    return std::abs(places_[cell].first - home_[tile].first) +
           std::abs(places_[cell].second - home_[tile].second);
  }

  Result visit(int blank, int before, std::int64_t moves, std::int64_t distance) {
    if (distance == 0) return Result::found;
    if (nodes_left_ == 0) return Result::gave_up;
    --nodes_left_;
    for (const int cell : neighbors_[blank]) {
      const int tile = board_.tiles[cell];
      const std::int64_t next = distance + steps_home(tile, blank) - steps_home(tile, cell);
      if (cell == before || next >= moves) continue;
      std::swap(board_.tiles[blank], board_.tiles[cell]);
      const Result result = visit(cell, blank, moves - 1, next);
      std::swap(board_.tiles[blank], board_.tiles[cell]);
      if (result != Result::none) return result;
    }
    return Result::none;
  }

  TileBoard board_;
  std::vector<std::pair<int, int>> places_;
  std::vector<std::pair<int, int>> home_;
  std::vector<std::vector<int>> neighbors_;
  std::uint64_t nodes_left_;
};

void require_board(const TileBoard& board, std::string_view what) {
  std::vector<int> sorted = board.tiles;
  std::ranges::sort(sorted);
  bool holds = board.rows > 0 && std::ssize(sorted) == std::int64_t{board.rows} * board.columns;
  for (int tile = 0; tile < std::ssize(sorted); ++tile) holds = holds && sorted[tile] == tile;
  if (!holds || sorted.empty()) throw Fault(fmt::format("{} does not hold each tile once", what));
}

Verdict check_unsolvable(const SlideClaim& claim) {
  if (can_reach(claim.board, claim.goal))
    throw Fault("the answer is -1, but the board is solvable");
  if (!claim.moves.empty() || !claim.tiles.empty() || !claim.optimal || claim.lower_bound) {
    throw Fault("the answer is -1, but the result describes a solution");
  }
  if (claim.board.rows == 1 || claim.board.columns == 1) {
    return {{"the tiles are in another order than the goal's, which no move in one line changes"}};
  }
  return {{"the parities of the tiles' order and the blank's distance differ, as after any move"}};
}

void require_boards(const SlideClaim& claim) {
  require_board(claim.board, "the board");
  require_board(claim.goal, "the goal");
  if (claim.board.rows != claim.goal.rows || claim.board.columns != claim.goal.columns) {
    throw Fault("the board and the goal differ in shape");
  }
}

/// Requires: there are as many tiles as moves.
TileBoard board_after_moves(const SlideClaim& claim) {
  TileBoard board = claim.board;
  int blank = board.blank();
  for (std::size_t i = 0; i < claim.moves.size(); ++i) {
    const int cell = moving_cell(board, blank, claim.moves[i]);
    if (cell < 0) throw Fault(fmt::format("moves[{}] cannot be made", i));
    if (board.tiles[cell] != claim.tiles[i]) {
      throw Fault(fmt::format("moves[{0}] moves tile {1}, but tiles[{0}] is {2}", i,
                              board.tiles[cell], claim.tiles[i]));
    }
    if (claim.optimal && i > 0 && claim.tiles[i] == claim.tiles[i - 1]) {
      throw Fault(fmt::format("moves[{}] undoes the move before, so a shorter solution exists", i));
    }
    std::swap(board.tiles[blank], board.tiles[cell]);
    blank = cell;
  }
  return board;
}

void require_replay(const SlideClaim& claim) {
  if (claim.answer != std::ssize(claim.moves) || claim.answer != std::ssize(claim.tiles)) {
    throw Fault(fmt::format("the answer is {}, but the lengths of moves and tiles are {} and {}",
                            claim.answer, claim.moves.size(), claim.tiles.size()));
  }
  if (board_after_moves(claim) != claim.goal) throw Fault("the moves do not end at the goal");
}

void require_no_longer(const SlideClaim& claim, const std::string& given) {
  if (replay(claim.board, given) != claim.goal) {
    throw Fault("the moves that were shortened do not solve the board");
  }
  if (claim.answer > std::ssize(given)) {
    throw Fault(fmt::format("the answer is longer than the {} moves given", given.size()));
  }
}

/// The least length, up to `claimed` or one more, that is not ruled out.
std::int64_t proven_bound(const SlideClaim& claim, std::int64_t claimed, std::uint64_t most_nodes) {
  const std::int64_t distance = manhattan_distance(claim.board, claim.goal);
  std::int64_t length = distance;
  if (length >= claimed) return length;
  ShorterSolutionSearch search(claim, most_nodes);
  // Each move changes the Manhattan distance by one, so every solution has its parity.
  for (; length < std::min(claimed, kDeepestProof); length += 2) {
    const auto result = search.within(length, distance);
    if (result == ShorterSolutionSearch::Result::gave_up) break;
    if (result == ShorterSolutionSearch::Result::found) {
      throw Fault(fmt::format("no solution is said to be shorter than {}, but one has length {}",
                              claimed, length));
    }
  }
  return length;
}

}  // namespace

Verdict check_slide(const SlideClaim& claim, std::uint64_t most_nodes) {
  require_boards(claim);
  if (claim.given_moves) require_no_longer(claim, *claim.given_moves);
  if (claim.answer == -1) return check_unsolvable(claim);

  require_replay(claim);
  if (!claim.lower_bound) throw Fault("the lower bound is missing");
  const std::int64_t bound = *claim.lower_bound;
  if (bound < 0 || bound > claim.answer || claim.optimal != (bound == claim.answer)) {
    throw Fault(fmt::format("a lower bound of {} does not go with the answer {} and optimal {}",
                            bound, claim.answer, claim.optimal));
  }
  const std::int64_t proven = std::min(bound, proven_bound(claim, bound, most_nodes));
  Verdict verdict{{fmt::format("the solution of length {} replays to the goal", claim.answer),
                   proven == claim.answer ? "none is shorter"
                                          : fmt::format("none is shorter than {}", proven)}};
  if (proven < bound) {
    verdict.unchecked.push_back(
        fmt::format("that none is shorter than {}, which is beyond a plain search", bound));
  }
  if (!claim.optimal)
    verdict.unchecked.emplace_back("that it is the shortest, which is not claimed");
  return verdict;
}

Verdict check_play(const SlideClaim& claim, const TileBoard& reached, bool solved) {
  require_boards(claim);
  if (claim.given_moves != claim.moves || claim.tiles.size() != claim.moves.size()) {
    throw Fault("the moves and tiles are not those of the input");
  }
  if (board_after_moves(claim) != reached) throw Fault("the moves do not end at the answer");
  if (solved != (reached == claim.goal)) {
    throw Fault(
        fmt::format("solved is {}, but the answer is {}the goal", solved, solved ? "not " : ""));
  }
  return {
      {fmt::format("the moves replay to the answer, which is {}the goal", solved ? "" : "not ")}};
}

TileBoard named_goal(std::string_view name, int rows, int columns) {
  TileBoard goal = ordered_board(rows, columns);
  if (name == "last") return goal;
  if (name == "first") {
    std::iota(goal.tiles.begin(), goal.tiles.end(), 0);
    return goal;
  }
  if (name != "snail") throw Fault("the goal is not last, first, snail or a board");
  // Walks on, and turns right before an edge or a filled cell. The last cell keeps its 0.
  std::ranges::fill(goal.tiles, 0);
  const std::string_view blank_goes_clockwise = "LURD";
  for (int tile = 1, cell = 0, turns = 0; tile < rows * columns; ++tile) {
    goal.tiles[cell] = tile;
    const auto ahead = [&] { return moving_cell(goal, cell, blank_goes_clockwise[turns % 4]); };
    if (ahead() < 0 || goal.tiles[ahead()] != 0) ++turns;
    cell = ahead();
  }
  return goal;
}

}  // namespace quintet::check
