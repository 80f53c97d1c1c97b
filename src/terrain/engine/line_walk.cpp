#include "terrain/engine/line_walk.hpp"

#include <algorithm>
#include <cmath>

namespace quintet::terrain {
namespace {

/// A segment's course along the columns or the rows. A share of 0 is its start, and 1 its end.
struct SegmentAxis {
  double start;
  double end;
  std::uint64_t cells;

  /// Narrows the shares to those that lie on the grid.
  void clip(double& first, double& last) const {
    const auto length = static_cast<double>(cells);
    if (start == end) {
      if (start < 0 || start > length) last = -1;
      return;
    }
    const double near_side = -start / (end - start);
    const double far_side = (length - start) / (end - start);
    first = std::max(first, std::min(near_side, far_side));
    last = std::min(last, std::max(near_side, far_side));
  }

  [[nodiscard]] std::uint64_t cell_at(double share) const {
    const double place = std::lerp(start, end, share);
    return static_cast<std::uint64_t>(std::clamp(place, 0.0, static_cast<double>(cells - 1)));
  }

  /// The share at which it leaves `cell` on its way to `goal`.
  [[nodiscard]] double leaves(std::uint64_t cell, std::uint64_t goal) const {
    if (cell == goal) return HUGE_VAL;
    return (static_cast<double>(goal > cell ? cell + 1 : cell) - start) / (end - start);
  }

  [[nodiscard]] double projected(std::uint64_t cell) const {
    return (static_cast<double>(cell) + 0.5 - start) * (end - start);
  }
};

/// `before` is the length of the line up to `from`.
void walk_segment(GridPoint from, GridPoint to, double before, Shape shape,
                  std::vector<LineCell>& cells) {
  const SegmentAxis across{from.x, to.x, shape.columns};
  const SegmentAxis down{from.y, to.y, shape.rows};
  double first = 0;
  double last = 1;
  across.clip(first, last);
  down.clip(first, last);
  if (first > last) return;
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const Cell goal{down.cell_at(last), across.cell_at(last)};
  for (Cell cell{down.cell_at(first), across.cell_at(first)};;) {
    const double along =
        length > 0 ? (across.projected(cell.column) + down.projected(cell.row)) / length : 0;
    if (cells.empty() || cells.back().cell != cell) {
      cells.push_back({cell, before + std::clamp(along, 0.0, length)});
    }
    if (cell == goal) return;
    if (across.leaves(cell.column, goal.column) < down.leaves(cell.row, goal.row)) {
      cell.column = goal.column > cell.column ? cell.column + 1 : cell.column - 1;
    } else {
      cell.row = goal.row > cell.row ? cell.row + 1 : cell.row - 1;
    }
  }
}

}  // namespace

std::vector<LineCell> walk_line(std::span<const GridPoint> line, Shape shape) {
  // Within this, no product of two coordinates overflows.
  constexpr double kFarthest = 1e100;
  std::vector<LineCell> cells;
  double before = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const GridPoint from = line[i > 0 ? i - 1 : 0];
    const GridPoint to = line[i];
    if (!(std::abs(to.x) < kFarthest && std::abs(to.y) < kFarthest)) {
      throw InputError("a line has a coordinate that is not finite, or is beyond 1e100");
    }
    walk_segment(from, to, before, shape, cells);
    before += std::hypot(to.x - from.x, to.y - from.y);
  }
  return cells;
}

}  // namespace quintet::terrain
