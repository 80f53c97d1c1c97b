#include <algorithm>
#include <map>

#include "check/contest/lines.hpp"
#include "check/contest/problem.hpp"
#include "check/puzzle/reference.hpp"

namespace quintet::check {
namespace {

struct SolvedBoard {
  Case line;
  int blank = 0;
  int moves = 0;
};

std::vector<SolvedBoard> solve_every_board() {
  const TileBoard goal = ordered_board(2, 3);
  std::map<std::vector<int>, int> distances;
  for_each_board(goal, [&](const TileBoard& board, int moves) { distances[board.tiles] = moves; });

  std::vector<SolvedBoard> boards;
  TileBoard board{2, 3, {0, 1, 2, 3, 4, 5}};
  do {
    const int moves = distances.try_emplace(board.tiles, -1).first->second;
    boards.push_back({grid_line(board.tiles, 3), board.blank(), moves});
  } while (std::ranges::next_permutation(board.tiles).found);
  std::ranges::stable_sort(
      boards, {}, [](const SolvedBoard& solved) { return static_cast<unsigned>(solved.moves); });
  return boards;
}

/// All 720 boards: the nearest to the goal first, the unsolvable last.
const std::vector<SolvedBoard>& every_board() {
  static const std::vector<SolvedBoard> boards = solve_every_board();
  return boards;
}

/// Every board is in just one suite.
enum class BoardKind { kNear, kAtRowEnd, kUnsolvable, kMiddling, kFar };

BoardKind kind_of(const SolvedBoard& board) {
  if (board.moves < 0) return BoardKind::kUnsolvable;
  if (board.moves <= 4) return BoardKind::kNear;
  if (board.moves >= 18) return BoardKind::kFar;
  return board.blank == 2 || board.blank == 3 ? BoardKind::kAtRowEnd : BoardKind::kMiddling;
}

template <BoardKind kKind>
Cases boards_of_kind(Random& /*random*/) {
  Cases cases;
  for (const SolvedBoard& board : every_board()) {
    if (kind_of(board) == kKind) cases.push_back(board.line);
  }
  return cases;
}

Cases slide_examples(Random& /*random*/) {
  return {"[[1,2,3],[4,0,5]]", "[[1,2,3],[5,4,0]]", "[[4,1,2],[5,0,3]]", "[[3,2,4],[1,5,0]]"};
}

int slide_answer(const Case& line) {
  return std::ranges::find(every_board(), line, &SolvedBoard::line)->moves;
}

Cases nearer_boards(const Case& line) {
  Cases cases;
  for (const SolvedBoard& board : every_board()) {
    if (board.line == line) break;
    cases.push_back(board.line);
  }
  return cases;
}

Case board_at_distance(Random& random, int moves) {
  const auto first = std::ranges::find(every_board(), moves, &SolvedBoard::moves);
  return first[random.below(std::ranges::count(every_board(), moves, &SolvedBoard::moves))].line;
}

}  // namespace

Problem slide_problem() {
  return {
      .name = "slide",
      .method = "slidingPuzzle",
      .returns = "a whole number",
      .suites = {{kExamples, slide_examples},
                 {kSmallCases, boards_of_kind<BoardKind::kNear>},
                 {"wraps-around-a-row", boards_of_kind<BoardKind::kAtRowEnd>},
                 {"keeps-the-first-solution-found", boards_of_kind<BoardKind::kMiddling>},
                 {"assumes-a-solution", boards_of_kind<BoardKind::kUnsolvable>},
                 {kLargestCases, boards_of_kind<BoardKind::kFar>}},
      .expected = [](const Case& line) { return std::to_string(slide_answer(line)); },
      .fault =
          [](const Case& line, std::string_view answer) {
            return fault_unless_number(answer, slide_answer(line));
          },
      .smaller = nearer_boards,
      .scale = {"the fewest moves",
                "move",
                {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21},
                board_at_distance},
  };
}

}  // namespace quintet::check
