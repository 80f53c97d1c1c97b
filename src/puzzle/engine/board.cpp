#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "quintet/puzzle.hpp"

namespace quintet::puzzle {
namespace {

void require_valid_shape(int rows, int columns) {
  if (rows < 1 || columns < 1) {
    throw InputError(
        fmt::format("a board needs at least one row and one column, not {}x{}", rows, columns));
  }
  if (rows > kMaxSide || columns > kMaxSide) {
    throw LimitError(fmt::format("a {}x{} board is past the limit of {} rows and {} columns", rows,
                                 columns, kMaxSide, kMaxSide));
  }
}

/// For each cell of `board`, the cell where `goal` has the same tile.
std::vector<int> destinations(const Board& board, const Board& goal) {
  if (board.rows() != goal.rows() || board.columns() != goal.columns()) {
    throw InputError(fmt::format("the board is {}x{} but the goal is {}x{}", board.rows(),
                                 board.columns(), goal.rows(), goal.columns()));
  }
  std::vector<int> home(goal.cells());
  for (int cell = 0; cell < goal.cells(); ++cell) home[goal.tiles()[cell]] = cell;
  std::vector<int> cells = board.tiles();
  for (int& tile : cells) tile = home[tile];
  return cells;
}

int steps_between(int from, int to, int columns) {
  return std::abs(from / columns - to / columns) + std::abs(from % columns - to % columns);
}

std::vector<int> snail_tiles(int rows, int columns) {
  std::vector<int> tiles(static_cast<std::size_t>(rows) * columns);
  int row = 0;
  int column = 0;
  int down = 0;
  int right = 1;
  const auto is_free = [&](int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < columns && tiles[r * columns + c] == 0;
  };
  for (int tile = 1; tile < rows * columns; ++tile) {
    tiles[row * columns + column] = tile;
    if (!is_free(row + down, column + right)) right = -std::exchange(down, right);
    row += down;
    column += right;
  }
  return tiles;
}

}  // namespace

Board::Board(int rows, int columns, std::vector<int> tiles)
    : rows_(rows), columns_(columns), tiles_(std::move(tiles)) {
  require_valid_shape(rows, columns);
  if (std::ssize(tiles_) != cells()) {
    throw InputError(fmt::format("a {}x{} board has {} cells, but {} tiles were given", rows,
                                 columns, cells(), tiles_.size()));
  }
  const auto place = [&](int cell) {
    return fmt::format("[{}, {}]", cell / columns, cell % columns);
  };
  std::vector<int> found_at(cells(), -1);
  for (int cell = 0; cell < cells(); ++cell) {
    const int tile = tiles_[cell];
    if (tile < 0 || tile >= cells()) {
      throw InputError(fmt::format(
          "tile {} at {} is out of range: a {}x{} board holds 0 (the blank) to {}, each once", tile,
          place(cell), rows, columns, cells() - 1));
    }
    if (found_at[tile] >= 0) {
      int missing = 0;
      std::vector<int> sorted = tiles_;
      std::ranges::sort(sorted);
      while (std::ranges::binary_search(sorted, missing)) ++missing;
      throw InputError(fmt::format("tile {} is repeated, at {} and {}, and {} is missing", tile,
                                   place(found_at[tile]), place(cell), missing));
    }
    found_at[tile] = cell;
  }
  blank_ = found_at[0];
}

Board make_goal(int rows, int columns, Goal goal) {
  require_valid_shape(rows, columns);
  if (goal == Goal::snail) return {rows, columns, snail_tiles(rows, columns)};
  std::vector<int> tiles(static_cast<std::size_t>(rows) * columns);
  std::iota(tiles.begin(), tiles.end(), goal == Goal::last ? 1 : 0);
  if (goal == Goal::last) tiles.back() = 0;
  return {rows, columns, std::move(tiles)};
}

bool is_solvable(const Board& board, const Board& goal) {
  std::vector<int> cells = destinations(board, goal);
  if (board.rows() == 1 || board.columns() == 1) {
    cells.erase(cells.begin() + board.blank());
    return std::ranges::is_sorted(cells);  // In a single line no tile can pass another.
  }
  // A move is one swap and one step of the blank, so the two counts keep the same parity.
  int swaps = 0;
  for (int cell = 0; cell < board.cells(); ++cell) {
    for (; cells[cell] != cell; ++swaps) std::swap(cells[cell], cells[cells[cell]]);
  }
  return swaps % 2 == steps_between(board.blank(), goal.blank(), board.columns()) % 2;
}

std::int64_t manhattan_distance(const Board& board, const Board& goal) {
  const std::vector<int> cells = destinations(board, goal);
  std::int64_t sum = 0;
  for (int cell = 0; cell < board.cells(); ++cell) {
    if (cell != board.blank()) sum += steps_between(cell, cells[cell], board.columns());
  }
  return sum;
}

}  // namespace quintet::puzzle
