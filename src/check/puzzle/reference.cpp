#include "check/puzzle/reference.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>
#include <unordered_set>
#include <utility>

namespace quintet::check {
namespace {

/// A breadth-first search, a layer at a time. A state is a board with a byte for each tile.
class BoardLayers {
 public:
  using Layer = std::unordered_set<std::string>;

  explicit BoardLayers(const TileBoard& start)
      : shape_(start), layer_{std::string(start.tiles.begin(), start.tiles.end())} {}

  [[nodiscard]] const Layer& layer() const { return layer_; }

  // Each move changes the blank's colour on a chessboard, so a neighbour is in the layer before
  // or the layer after, and older layers can be forgotten.
  void advance() {
    Layer next;
    for (const std::string& state : layer_) {
      const auto blank = static_cast<int>(state.find('\0'));
      for (const char move : std::string_view("UDLR")) {
        const int cell = moving_cell(shape_, blank, move);
        if (cell < 0) continue;
        std::string neighbor = state;
        std::swap(neighbor[blank], neighbor[cell]);
        if (!before_.contains(neighbor)) next.insert(std::move(neighbor));
      }
    }
    before_ = std::exchange(layer_, std::move(next));
  }

 private:
  TileBoard shape_;
  Layer before_;
  Layer layer_;
};

std::vector<int> cells_by_tile(const TileBoard& board) {
  std::vector<int> cells(board.tiles.size());
  for (int cell = 0; cell < std::ssize(cells); ++cell) cells[board.tiles[cell]] = cell;
  return cells;
}

int cell_distance(int a, int b, int columns) {
  return std::abs(a / columns - b / columns) + std::abs(a % columns - b % columns);
}

}  // namespace

int TileBoard::blank() const {
  return static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
}

TileBoard ordered_board(int rows, int columns) {
  TileBoard board{rows, columns, std::vector<int>(rows * columns)};
  std::iota(board.tiles.begin(), board.tiles.end() - 1, 1);
  return board;
}

int moving_cell(const TileBoard& board, int blank, char move) {
  const int row = blank / board.columns;
  const int column = blank % board.columns;
  if (move == 'U' && row + 1 < board.rows) return blank + board.columns;
  if (move == 'D' && row > 0) return blank - board.columns;
  if (move == 'L' && column + 1 < board.columns) return blank + 1;
  if (move == 'R' && column > 0) return blank - 1;
  return -1;
}

std::optional<TileBoard> replay(TileBoard board, std::string_view moves) {
  int blank = board.blank();
  for (const char move : moves) {
    const int cell = moving_cell(board, blank, move);
    if (cell < 0) return std::nullopt;
    std::swap(board.tiles[blank], board.tiles[cell]);
    blank = cell;
  }
  return board;
}

int slide_distance(const TileBoard& board, const TileBoard& goal) {
  BoardLayers forward(board);
  BoardLayers backward(goal);
  for (int distance = 0; !forward.layer().empty() && !backward.layer().empty(); ++distance) {
    for (const std::string& state : forward.layer()) {
      if (backward.layer().contains(state)) return distance;
    }
    (distance % 2 == 0 ? forward : backward).advance();
  }
  return -1;
}

void for_each_board(const TileBoard& goal,
                    const std::function<void(const TileBoard&, int)>& visit) {
  BoardLayers search(goal);
  TileBoard board = goal;
  for (int distance = 0; !search.layer().empty(); ++distance, search.advance()) {
    for (const std::string& state : search.layer()) {
      board.tiles.assign(state.begin(), state.end());
      visit(board, distance);
    }
  }
}

bool can_reach(const TileBoard& board, const TileBoard& goal) {
  if (board.rows == 1 || board.columns == 1) {
    std::vector<int> order = board.tiles;
    std::vector<int> wanted = goal.tiles;
    std::erase(order, 0);
    std::erase(wanted, 0);
    return order == wanted;
  }
  // A move is one exchange of two cells and one step of the blank.
  const std::vector<int> home = cells_by_tile(goal);
  std::vector<int> tiles = board.tiles;
  int exchanges = 0;
  for (int cell = 0; cell < std::ssize(tiles); ++cell) {
    for (; home[tiles[cell]] != cell; ++exchanges) std::swap(tiles[cell], tiles[home[tiles[cell]]]);
  }
  return exchanges % 2 == cell_distance(board.blank(), goal.blank(), board.columns) % 2;
}

long manhattan_distance(const TileBoard& board, const TileBoard& goal) {
  const std::vector<int> home = cells_by_tile(goal);
  long sum = 0;
  for (int cell = 0; cell < std::ssize(home); ++cell) {
    if (board.tiles[cell] != 0) sum += cell_distance(cell, home[board.tiles[cell]], board.columns);
  }
  return sum;
}

}  // namespace quintet::check
