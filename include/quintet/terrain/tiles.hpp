#pragma once

// `flood` and `fill` in steps that can run on different machines, on any rectangular tiles:
//
//   1. `summarize` each tile.
//   2. `join` neighbouring summaries, at once or as a tree, until a group covers the grid.
//   3. `spread` each group, from the top of that tree down, to get each tile's `Border`.
//   4. `finish` each tile.
//
// `Outlets::outer_nodata` must first learn which no data reaches the edge: run steps 1 to 3 with
// `summarize_nodata`, and put each tile's border in `Tile::nodata_border` for the real run.
//
// Each function that takes a `Control` throws Cancelled when that asks it to stop.

#include <cstddef>
#include <span>
#include <variant>
#include <vector>

#include "quintet/terrain.hpp"

namespace quintet::terrain {

/// How the cells round a rectangle's rim are joined through it: O(rim) plain bytes, to be stored
/// or sent as they are. Only the same version of Quintet, on the same byte order, reads them.
struct Summary {
  std::vector<std::byte> bytes;
};

/// The final levels round a rectangle's rim, as bytes of the same kind.
struct Border {
  std::vector<std::byte> bytes;
};

/// What is asked of the whole grid.
struct Task {
  Shape shape;
  /// `Sources` to flood, or `Outlets` to fill. Source cells count from the whole grid's corner.
  /// `Sources::mask` is not read: each tile brings its own part.
  std::variant<Sources, Outlets> water;
  Neighbors neighbors = Neighbors::four;
  Sources sinks{};  ///< More outlets for a fill. Here too each tile brings its part of the mask.
};

struct Tile {
  Cell origin;  ///< Where its top left cell lies in the whole grid.
  GridView grid;
  MaskView sources{};                     ///< Its part of the mask of sources or sinks.
  const Border* nodata_border = nullptr;  ///< For `Outlets::outer_nodata`.
};

/// How the cells round the tile's rim are joined through it.
/// Throws: InputError if the tile or a source cell is outside the grid, a source cell in the tile
/// has no data, or `nodata_border` is missing or another tile's.
/// Cost: O(cells) time, and under a byte a cell.
Summary summarize(const Task& task, const Tile& tile, const Control& control = {});

/// The first step of the run that `Outlets::outer_nodata` needs beforehand.
/// Throws: InputError if the tile is outside the grid.
/// Cost: as `summarize`.
Summary summarize_nodata(const Task& task, const Tile& tile, const Control& control = {});

/// The summary of the rectangle that `parts` cover, in any order.
/// Throws: InputError if they leave a gap, overlap, are damaged or come from different tasks.
/// LimitError if they are too many to join at once; join them as a tree.
/// Cost: O(n log n) time and O(n) memory, for n bytes of summary.
Summary join(std::span<const Summary> parts);

/// The border of each of `parts`, given the border of their join. That is null where they cover
/// the whole grid.
/// Throws: InputError as `join` does, and if `joined` is missing or another rectangle's.
/// Cost: as `join`.
std::vector<Border> spread(std::span<const Summary> parts, const Border* joined = nullptr);

/// Writes the tile's part of what `flood` or `fill` gives for the whole grid.
/// Throws: InputError as `summarize` does, if `border` is another tile's, or if `levels` is null,
/// misaligned or overlaps the tile.
/// Cost: O(cells) time, and under 2 bytes a cell.
Coverage finish(const Task& task, const Tile& tile, const Border& border, Output levels,
                const Control& control = {});

}  // namespace quintet::terrain
