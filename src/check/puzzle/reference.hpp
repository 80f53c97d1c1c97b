#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace quintet::check {

/// A sliding-tile board: the tiles row by row, with 0 for the blank.
struct TileBoard {
  int rows = 0;
  int columns = 0;
  std::vector<int> tiles{};

  [[nodiscard]] int blank() const;
  bool operator==(const TileBoard&) const = default;
};

/// The board `1 2 ... 0`.
TileBoard ordered_board(int rows, int columns);

/// The cell of the tile that `move` (U, D, L or R: the way the tile goes) slides into a blank at
/// cell `blank`, or -1 if there is no such tile or letter.
int moving_cell(const TileBoard& board, int blank, char move);

/// The board after `moves`, or nothing if one of them cannot be made.
std::optional<TileBoard> replay(TileBoard board, std::string_view moves);

/// The fewest moves from `board` to `goal`, or -1, by breadth-first search from both ends.
/// Requires: at most 256 cells, and a search that fits in memory (any solvable 3x4 board does).
int slide_distance(const TileBoard& board, const TileBoard& goal);

/// Visits each board that can reach `goal`, nearest first, with its distance.
/// Requires: at most 10 cells.
void for_each_board(const TileBoard& goal, const std::function<void(const TileBoard&, int)>& visit);

/// Whether `board` can reach `goal`, from the invariants alone.
bool can_reach(const TileBoard& board, const TileBoard& goal);

/// The sum of the tiles' distances from their cells in `goal`.
long manhattan_distance(const TileBoard& board, const TileBoard& goal);

}  // namespace quintet::check
