#include "puzzle/engine/play.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace quintet::puzzle {

Path path_of(const Board& board, std::string_view moves) {
  constexpr std::array kSides{"above", "to the left of", "to the right of", "below"};
  const Shape shape{board.rows(), board.columns()};
  Path path;
  int blank = board.blank();
  for (const char letter : moves) {
    const std::size_t move = kMoveLetters.find(letter);
    if (move == std::string_view::npos) {
      throw InputError(fmt::format("the move at index {} is not U, D, L or R", path.size()));
    }
    const int next = shape.neighbor(blank, static_cast<Move>(move));
    if (next < 0) {
      throw InputError(fmt::format(
          "move {} at index {} cannot be made: no tile is {} the blank at [{}, {}]; a "
          "move is the way the tile goes",
          letter, path.size(), kSides[move], blank / shape.columns, blank % shape.columns));
    }
    path.push_back(static_cast<Move>(move));
    blank = next;
  }
  return path;
}

void write_moves(const Board& board, const Path& path, Solution& solution) {
  const std::array steps{-board.columns(), -1, 1, board.columns()};
  std::vector<int> tiles = board.tiles();
  int blank = board.blank();
  solution.tiles.reserve(path.size());
  solution.moves.reserve(path.size());
  for (const Move move : path) {
    tiles[blank] = tiles[blank + steps[move]];
    solution.tiles.push_back(tiles[blank]);
    solution.moves.push_back(kMoveLetters[move]);
    blank += steps[move];
  }
}

Solution record_of(const Board& board, std::string_view moves) {
  Solution record{.solvable = true};
  write_moves(board, path_of(board, moves), record);
  return record;
}

Board play(const Board& board, std::string_view moves) {
  const Shape shape{board.rows(), board.columns()};
  std::vector<int> tiles = board.tiles();
  int blank = board.blank();
  for (const Move move : path_of(board, moves)) {
    const int next = shape.neighbor(blank, move);
    std::swap(tiles[std::exchange(blank, next)], tiles[next]);
  }
  return {shape.rows, shape.columns, std::move(tiles)};
}

}  // namespace quintet::puzzle
