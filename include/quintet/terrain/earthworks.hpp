#pragma once

// Walls and cuts: changes to the ground that are made as its cells are read.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "quintet/error.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// A place on a grid, or beyond it. Cell [r, c] covers x from c to c + 1, and y from r to r + 1.
struct GridPoint {
  double x = 0;
  double y = 0;
};

/// Dikes, dams and culverts on one grid. Heights are on the scale of the stored cells, and cells
/// with no data stay as they are. A line takes the cells that it runs through, and one more where
/// it passes exactly through a corner. So a wall holds with 8 neighbours, and a cut passes with 4.
class Earthworks {
 public:
  /// Throws: InputError if the grid is empty.
  /// Cost: O(1).
  Earthworks(Shape shape, const Encoding& encoding);

  /// Raises the cells under a line to `height`, where they are lower.
  /// Throws: InputError if a coordinate or the height is not finite.
  /// Cost: O(log rows) time and 32 bytes for each of those cells.
  void add_wall(std::span<const GridPoint> line, long double height);

  /// Raises the cells of `window` that `cells` sets, or all of them if it is null.
  /// Throws: InputError if the window reaches outside the grid, or the height is not finite.
  /// Cost: O(cells) time, and 32 bytes for each stretch of a row.
  void add_wall(const Window& window, MaskView cells, long double height);

  /// Lowers the cells under a line, where they are higher, to a straight slope from the first of
  /// them that has data to the last. `ground` gives a cell's own height, as `GridView::at` does.
  /// Add the walls first, since the ends of a cut stand on them. Returns whether any cell has data.
  /// Throws: InputError if a coordinate is not finite.
  /// Cost: as `add_wall`.
  bool add_cut(std::span<const GridPoint> line,
               const std::function<std::optional<Height>(Cell)>& ground);

  /// That of the changed grid. It is the grid's own unless its integers cannot hold a new height.
  /// Then the cells are of `depth_type`, with NaN for no data.
  /// Cost: O(1).
  [[nodiscard]] Encoding encoding() const;

  /// Stores the changed cells of the part of the grid at `origin` in `result`, with no gaps between
  /// rows. If the type stays and `heights` has no gaps, `result` may be its own cells.
  /// Throws: InputError if `heights` is of another type or reaches outside the grid, or `result`
  /// is null.
  /// Cost: O(cells) time. In place, only the cells under walls and cuts count.
  void apply(Cell origin, const GridView& heights, void* result) const;

  /// The stretches of rows that lie under walls, and those under cuts. They may overlap.
  /// Cost: O(stretches).
  [[nodiscard]] std::vector<Window> walls() const { return windows_of(walls_); }
  [[nodiscard]] std::vector<Window> cuts() const { return windows_of(cuts_); }

 private:
  struct Stretch {
    std::uint64_t begin;
    std::uint64_t end;
    long double height;
  };
  using Rows = std::map<std::uint64_t, std::vector<Stretch>>;

  static std::vector<Window> windows_of(const Rows& rows);
  void add(Rows& rows, std::uint64_t row, const Stretch& stretch);

  Shape shape_;
  Encoding encoding_;
  bool needs_fractions_ = false;
  Rows walls_;
  Rows cuts_;
};

}  // namespace quintet::terrain
