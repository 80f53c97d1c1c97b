#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace quintet::puzzle {

/// A step of the blank. Every search tries them in this order.
using Move = std::uint8_t;
inline constexpr Move kBlankUp = 0;
inline constexpr Move kBlankLeft = 1;
inline constexpr Move kBlankRight = 2;
inline constexpr Move kBlankDown = 3;
inline constexpr Move kMoveCount = 4;

constexpr Move undoing(Move move) { return kBlankDown - move; }

using Path = std::vector<Move>;

/// The order in which a depth-first search meets paths.
struct ComesBefore {
  bool operator()(const Path& one, const Path& other) const {
    const auto [mine, theirs] = std::ranges::mismatch(one, other);
    return theirs != other.end() && (mine == one.end() || *mine < *theirs);
  }
};
inline constexpr ComesBefore comes_before;

/// A rectangle whose cells are numbered row by row.
struct Shape {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] int cells() const { return rows * columns; }

  /// The cell one `move` from `cell`, or -1 past the edge.
  [[nodiscard]] int neighbor(int cell, Move move) const {
    switch (move) {
      case kBlankUp:
        return cell >= columns ? cell - columns : -1;
      case kBlankLeft:
        return cell % columns > 0 ? cell - 1 : -1;
      case kBlankRight:
        return cell % columns < columns - 1 ? cell + 1 : -1;
      default:
        return cell + columns < cells() ? cell + columns : -1;
    }
  }

  friend auto operator<=>(const Shape&, const Shape&) = default;
};

/// Mirrors a rectangle, then perhaps transposes it.
struct Symmetry {
  Shape source{};
  bool flip_rows = false;
  bool flip_columns = false;
  bool transpose = false;

  [[nodiscard]] Shape image() const {
    return transpose ? Shape{source.columns, source.rows} : source;
  }

  [[nodiscard]] int operator()(int cell) const {
    int row = cell / source.columns;
    int column = cell % source.columns;
    if (flip_rows) row = source.rows - 1 - row;
    if (flip_columns) column = source.columns - 1 - column;
    return transpose ? column * source.rows + row : row * source.columns + column;
  }
};

/// The symmetries that leave `shape` upright, which is to say no wider than it is tall.
inline std::vector<Symmetry> upright_symmetries(Shape shape) {
  std::vector<Symmetry> symmetries;
  for (int bits = 0; bits < 8; ++bits) {
    const Symmetry symmetry{shape, (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    if (symmetry.image().rows >= symmetry.image().columns) symmetries.push_back(symmetry);
  }
  return symmetries;
}

/// The largest board that has pattern tables. Upright, it has at most five columns.
inline constexpr int kMaxTableCells = 25;

/// One bit for each cell of such a board.
using CellSet = std::uint32_t;

constexpr CellSet only(int cell) { return CellSet{1} << cell; }

inline CellSet dark_cells(Shape shape) {
  CellSet dark = 0;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if ((cell / shape.columns + cell % shape.columns) % 2 == 1) dark |= only(cell);
  }
  return dark;
}

/// Finds where the blank can go without moving a given set of tiles.
class RegionFinder {
 public:
  explicit RegionFinder(Shape shape) : columns_(shape.columns), all_(only(shape.cells()) - 1) {
    for (int row = 0; row < shape.rows; ++row) left_edge_ |= only(row * columns_);
  }

  [[nodiscard]] CellSet all() const { return all_; }

  [[nodiscard]] CellSet with_neighbors(CellSet cells) const {
    return all_ & (cells | (cells << columns_) | (cells >> columns_) |
                   ((cells << 1) & ~left_edge_) | ((cells & ~left_edge_) >> 1));
  }

  [[nodiscard]] CellSet region_of(int blank, CellSet occupied) const {
    CellSet region = only(blank);
    for (CellSet before = 0; region != before;) {
      before = region;
      region = with_neighbors(region) & ~occupied;
    }
    return region;
  }

 private:
  int columns_;
  CellSet all_;
  CellSet left_edge_ = 0;
};

}  // namespace quintet::puzzle
