#pragma once

// Where water runs on a grid of heights: D8 flow directions, and what follows from them.
//
// Every array here has one element for each cell, row after row with no gaps. Each function throws
// InputError if an array has another size, and Cancelled when its `Control` asks it to stop. Each
// that takes a `FlowView` and a `Control` throws InputError, with the cell, if the directions hold
// a loop or an unknown code.

#include <cstdint>
#include <functional>
#include <span>

#include "quintet/terrain.hpp"
#include "quintet/terrain/stream.hpp"

namespace quintet::terrain {

/// The code of a cell where water leaves the grid or ends. The codes of the eight directions are
/// ESRI's: 1 E, 2 SE, 4 S, 8 SW, 16 W, 32 NW, 64 N and 128 NE, where north is the row before.
inline constexpr std::uint8_t kFlowEnds = 0;

/// The code of a cell with no data.
inline constexpr std::uint8_t kFlowNoData = 255;

/// A cell's size on the ground, in any one unit. Functions take a list of these, which holds one
/// for each row, or one for all rows, or none if cells are 1 by 1.
struct CellSize {
  double width = 1;   ///< The distance to the next cell in the row.
  double height = 1;  ///< The distance to the next cell in the column.
  double skew = 0;    ///< The cosine of the angle between those two steps.
};

/// Flow directions in the caller's memory. A way also ends where it points off the grid or at a
/// cell with no data.
struct FlowView {
  std::span<const std::uint8_t> codes;
  Shape shape;
};

/// Gives each cell the direction in which water leaves it. The grid need not be filled.
///
/// On the surface that `fill` gives, a cell with a lower neighbour drains to the steepest, and a
/// tie goes to the first of E, N, W, S, NE, NW, SW, SE. An outlet with no lower neighbour gets
/// `kFlowEnds`, as does the lowest ground of a region that has no outlet. Any other cell drains to
/// a neighbour at its own level, and in the end off the flat, along the low ground of a hollow.
/// Throws: InputError if a size is not positive and finite, or a skew is not between -1 and 1.
/// Cost: O(cells) time, with a heap over the pits. Under 4 bytes a cell on a large grid.
void drain(const GridView& grid, std::span<std::uint8_t> directions,
           std::span<const CellSize> sizes = {}, Outlets outlets = Outlets::nodata,
           const Control& control = {});

/// `drain`, with `sinks` as more outlets.
/// Throws: as `drain`, and InputError if a sink cell is outside the grid or has no data.
/// Cost: as `drain`.
void drain(const GridView& grid, std::span<std::uint8_t> directions,
           std::span<const CellSize> sizes, Outlets outlets, const Sources& sinks,
           const Control& control);

/// Takes the directions of one window, with no gaps between rows. Each cell comes once.
using DirectionWriter = std::function<void(const Window&, std::span<const std::uint8_t>)>;

/// `drain`, with the same result, under the rules of terrain/stream.hpp. Where `grid.read_sources`
/// is given, it takes the place of `sinks.mask`.
/// Throws: as `drain`. IoError if TMPDIR has no room. LimitError, also late, if the flats that
/// cross tiles outgrow `memory`.
/// Cost: O(cells) time, and the passes of `fill`. A grid that does not fit takes about a third of
/// a byte a cell of `memory`, and a byte a cell in a temporary file.
void drain(const GridReader& grid, std::uint64_t memory, const DirectionWriter& write,
           std::span<const CellSize> sizes = {}, Outlets outlets = Outlets::nodata,
           const Sources& sinks = {}, const Control& control = {});

/// Counts the cells that drain through each cell, itself included. A cell with no data gets 0.
/// Cost: O(cells) time, and under a byte a cell.
void accumulate_cells(const FlowView& flow, std::span<std::uint64_t> counts,
                      const Control& control = {});

/// Replaces each weight by the sum of those of the cells that drain through its cell, itself
/// included. A cell with no data gets 0. The order of the additions never varies.
/// Cost: as `accumulate_cells`.
void accumulate_weights(const FlowView& flow, std::span<double> weights,
                        const Control& control = {});

/// Labels each cell with the first of `gauges` on its way, counted from 1, or with 0 if there is
/// none. With no gauges, the cells where ways end are numbered instead, in reading order. Returns
/// the count of gauges or of those cells.
/// Throws: InputError if a gauge is outside the grid or has no data. LimitError past 2^32 - 1
/// labels. Cost: O(cells) time, and under a byte a cell besides one band of rows.
std::uint32_t watersheds(const FlowView& flow, std::span<const Cell> gauges,
                         std::span<std::uint32_t> labels, const Control& control = {});

/// Gives each cell that is not 0 in `streams` its Strahler order, and every other cell 0.
/// Cost: as `watersheds`, and up to 25 bytes for each stream cell.
void strahler_orders(const FlowView& flow, std::span<const std::uint8_t> streams,
                     std::span<std::uint8_t> orders, const Control& control = {});

/// Gives each cell its height above the first cell on its way that is not 0 in `streams` (HAND), or
/// NaN if there is none. Heights are the grid's own, so the result can be negative in a hollow.
/// Cost: as `watersheds`.
void height_above_drainage(const GridView& grid, const FlowView& flow,
                           std::span<const std::uint8_t> streams, std::span<double> heights,
                           const Control& control = {});

/// The cell with the greatest of `counts` within `radius` of `gauge`, measured by the size of the
/// gauge's own cell. A tie goes to the nearest, and then to the first in reading order.
/// Throws: InputError if the gauge is outside the grid, or `radius` is negative or NaN.
/// Cost: O(cells within the radius).
Cell snap_gauge(Shape shape, std::span<const std::uint64_t> counts, Cell gauge, double radius,
                std::span<const CellSize> sizes = {});

}  // namespace quintet::terrain
