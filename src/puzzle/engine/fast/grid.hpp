#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "puzzle/engine/shape.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle::fast {

/// Row × kStride + column, both from 1, so that a ring of locked cells surrounds the board.
using Cell = int;
inline constexpr int kStride = 256;
static_assert(kMaxSide + 2 <= kStride);

constexpr int row_of(Cell cell) { return cell >> 8; }
constexpr int column_of(Cell cell) { return cell & (kStride - 1); }
constexpr Cell cell_at(int row, int column) { return row * kStride + column; }

inline int steps_between(Cell a, Cell b) {
  return std::abs(row_of(a) - row_of(b)) + std::abs(column_of(a) - column_of(b));
}

/// What each Move adds to the blank's cell.
inline constexpr std::array<int, kMoveCount> kSteps{-kStride, -1, 1, kStride};

/// A step that takes `from` nearer to `to`, along the axis on which they are farther apart.
Move move_towards(Cell from, Cell to);

/// Adds `move` to `path`, or takes back the last move if `move` undoes it.
void extend(Path& path, Move move);

/// The path that undoes `path`.
Path reversed(const Path& path);

/// A tile is named by its home, the cell that the goal gives it.
using Tile = std::uint16_t;
inline constexpr Tile kNoTile = 0;

/// Rows `top` to `bottom` and columns `left` to `right`, all included.
struct Area {
  int top;
  int left;
  int bottom;
  int right;

  [[nodiscard]] int height() const { return bottom - top + 1; }
  [[nodiscard]] int width() const { return right - left + 1; }

  [[nodiscard]] int cells() const { return height() * width(); }
  [[nodiscard]] bool contains(Cell cell) const {
    return row_of(cell) >= top && row_of(cell) <= bottom && column_of(cell) >= left &&
           column_of(cell) <= right;
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int row = top; row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) visit(cell_at(row, column));
    }
  }
};

/// An outer row or column of the open area, seen from one of its ends.
struct Line {
  Cell start;
  int along;   ///< The step to the line's next cell.
  int inward;  ///< The step away from the edge.
  int length;

  [[nodiscard]] Cell at(int index, int depth = 0) const {
    return start + index * along + depth * inward;
  }
};

/// A board on its way to the goal, and the moves made so far.
class Grid {
 public:
  Grid(const Board& board, const Board& goal);

  /// One more than the highest cell, the ring included.
  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  [[nodiscard]] Tile tile_at(Cell cell) const { return tiles_[cell]; }
  [[nodiscard]] Cell cell_of(Cell tile) const { return cells_[tile]; }
  [[nodiscard]] Cell blank() const { return blank_; }
  [[nodiscard]] Cell blank_home() const { return blank_home_; }
  [[nodiscard]] bool is_locked(Cell cell) const { return locked_[cell] != 0; }
  [[nodiscard]] bool is_misplaced(Cell tile) const {
    return tile != blank_home_ && tiles_[tile] != tile;
  }

  /// What is left once the finished lines are taken away. It holds the blank and its home.
  [[nodiscard]] const Area& open() const { return open_; }

  /// How many tiles are not at home.
  [[nodiscard]] int misplaced() const { return misplaced_; }

  /// Moves the blank without a record; the caller brings it back.
  void try_step(int step) {
    const Tile tile = tiles_[blank_ + step];
    tiles_[blank_] = tile;
    cells_[tile] = static_cast<Tile>(blank_);
    blank_ += step;
    tiles_[blank_] = kNoTile;
  }

  /// Moves the blank, and records it unless that undoes the last move.
  void play(Move move);

  /// Moves the blank on the board and in the goal alike, so that no tile leaves its home. The
  /// solution pays by ending with the same step backwards.
  /// Requires: the blank and the tile that moves are at home.
  void play_with_goal(Move move);

  void set_locked(Cell cell, bool locked) { locked_[cell] = locked ? 1 : 0; }

  /// Takes a finished line out of the open area.
  void close(const Line& line);

  /// The moves from the board to the goal. Requires: no tile is misplaced.
  [[nodiscard]] Path solution() const;

  [[nodiscard]] std::int64_t moves() const { return std::ssize(path_) + std::ssize(goal_path_); }

 private:
  std::vector<Tile> tiles_;
  std::vector<Tile> cells_;
  std::vector<std::uint8_t> locked_;
  Area open_;
  Cell blank_ = 0;
  Cell blank_home_ = 0;
  int misplaced_ = 0;
  Path path_;
  Path goal_path_;
};

}  // namespace quintet::puzzle::fast
