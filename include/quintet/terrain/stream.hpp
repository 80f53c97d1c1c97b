#pragma once

// The functions of terrain.hpp, with the same results, for a grid that is read a window at a time.
//
// `memory` bounds the bytes that a call allocates. A grid that fits in it is read once, whole.
// Any other is read in the passes that each function states, from the top down: in bands of full
// rows where those fit, and on multiples of 256 cells where the bound allows. Callbacks run on the
// calling thread, and what they throw passes through.
//
// Every function here also throws LimitError, before it reads a cell, if `memory` is too small for
// the grid. The message says how much would do.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"

namespace quintet::terrain {

struct GridReader {
  Shape shape;
  Encoding encoding;
  /// Stores a window's cells, with no gaps between rows.
  std::function<void(const Window&, void* cells)> read_cells{};
  /// Optional. Stores a byte for each cell of a window: 0 where it has no data.
  std::function<void(const Window&, std::uint8_t* valid)> read_valid{};
  /// Optional. Stores a byte for each cell of a window: not 0 at a source, or at a sink.
  std::function<void(const Window&, std::uint8_t* sources)> read_sources{};
};

/// Takes the result for one window, beside the heights that it came from. `levels` always has a
/// mask, as `Output::valid` gives it. Neither view has gaps between rows, or outlives the call.
/// Each cell comes once.
using GridWriter =
    std::function<void(const Window&, const GridView& heights, const GridView& levels)>;

/// The lowest level at which water joins `from` and `to`, or nothing if no-data cells part them.
/// Throws: InputError if an end is outside the grid or has no data.
/// Cost: O(cells) time, and one pass over the grid.
std::optional<Height> swim(const GridReader& grid, std::uint64_t memory, Cell from, Cell to,
                           Neighbors neighbors = Neighbors::four, const Control& control = {});

/// `swim`, with its pass and route.
/// The search for the route takes half a byte a cell. Where that or the route does not fit,
/// `route` is empty, and `pass` is a cell at the level on some route that need not be the shortest.
/// Throws: as `swim`, and IoError if it finds that the grid changed between passes.
/// Cost: O(cells) time, and two passes; three if the search fits but its route does not.
std::optional<Crossing> swim_route(const GridReader& grid, std::uint64_t memory, Cell from, Cell to,
                                   Neighbors neighbors = Neighbors::four,
                                   const Control& control = {});

/// `swim` for each pair, from one index over all their ends.
/// Throws: PairError if an end is outside the grid or has no data.
/// Cost: O(cells) time and one pass for the index, then O(log pairs) a pair.
std::vector<std::optional<Height>> swim_pairs(const GridReader& grid, std::uint64_t memory,
                                              std::span<const Pair> pairs,
                                              Neighbors neighbors = Neighbors::four,
                                              const Control& control = {});

/// Gives `write` the level at which water from any source first reaches each cell.
/// Where `grid.read_sources` is given, it takes the place of `sources.mask`.
/// Throws: InputError if a source cell is outside the grid or has no data.
/// Cost: O(cells) time, and two passes.
Coverage flood(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
               const Sources& sources, Neighbors neighbors = Neighbors::four,
               const Control& control = {});

/// Gives `write` the grid with each hollow raised to its spill level.
/// Throws: InputError if the grid is empty.
/// Cost: O(cells) time, and two passes; three for `Outlets::outer_nodata`.
Coverage fill(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
              Outlets outlets = Outlets::nodata, Neighbors neighbors = Neighbors::eight,
              const Control& control = {});

/// `fill`, where water also leaves at each of `sinks`, at that cell's own height.
/// Where `grid.read_sources` is given, it takes the place of `sinks.mask`.
/// Throws: InputError if the grid is empty, or a sink cell is outside it or has no data.
/// Cost: as `fill`.
Coverage fill(const GridReader& grid, std::uint64_t memory, const GridWriter& write,
              Outlets outlets, const Sources& sinks, Neighbors neighbors,
              const Control& control = {});

}  // namespace quintet::terrain
