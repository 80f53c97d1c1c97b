#pragma once

// Still water on a grid of heights. A route's level is its highest cell, both ends included, and
// every function here finds the least level over all routes. No-data cells are walls. A level is
// one of the grid's own values, bit for bit.
//
// Each function that takes a `Control` throws Cancelled when that asks it to stop.
// For grids beyond memory see terrain/stream.hpp; for grids beyond one machine, terrain/tiles.hpp.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quintet/control.hpp"
#include "quintet/error.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// Whether cells touch by their sides only, or by their corners too.
enum class Neighbors { four = 4, eight = 8 };

/// Where a flood starts. The kinds add up.
struct Sources {
  std::vector<Cell> cells{};
  bool edge = false;    ///< Every cell on the grid's edge.
  bool nodata = false;  ///< Every cell beside one with no data.
  MaskView mask{};      ///< Every cell that is set here and has data.
};

/// Where water leaves a grid that is filled. It always leaves at the edge.
enum class Outlets {
  nodata,        ///< Also beside any cell with no data.
  outer_nodata,  ///< Also beside no data that is joined to the edge by more no data.
  edge,          ///< Nowhere else.
};

/// How many cells a flood or a fill met.
struct Coverage {
  std::uint64_t with_data = 0;
  std::uint64_t reached = 0;  ///< Those of them that a route joins to a source or an outlet.
  bool operator==(const Coverage&) const = default;
};

struct Crossing {
  Height level;
  Cell pass;                ///< The first cell of `route` that stands at `level`.
  std::vector<Cell> route;  ///< A shortest one at or below `level`, both ends included.
};

struct Pair {
  Cell from;
  Cell to;
};

/// An end of one of the pairs given to `swim_pairs` is outside the grid or has no data.
class PairError : public InputError {
 public:
  PairError(std::size_t index, const std::string& message) : InputError(message), index_(index) {}
  [[nodiscard]] std::size_t index() const { return index_; }  ///< Of the first such pair.

 private:
  std::size_t index_;
};

/// The lowest level at which water joins `from` and `to`, or nothing if no-data cells part them.
/// Throws: InputError if an end is outside the grid or has no data.
/// Cost: O(cells) time at worst, and under 2 bytes a cell. It looks only where water may go.
std::optional<Height> swim(const GridView& grid, Cell from, Cell to,
                           Neighbors neighbors = Neighbors::four, const Control& control = {});

/// `swim`, with its pass and route.
/// Throws: InputError if an end is outside the grid or has no data.
/// Cost: O(cells) time, and under 2 bytes a cell besides the route.
std::optional<Crossing> swim_route(const GridView& grid, Cell from, Cell to,
                                   Neighbors neighbors = Neighbors::four,
                                   const Control& control = {});

/// `swim` for each pair, from one index over all their ends.
/// Throws: PairError if an end is outside the grid or has no data.
/// Cost: O(cells) time for the index, then O(log pairs) a pair.
std::vector<std::optional<Height>> swim_pairs(const GridView& grid, std::span<const Pair> pairs,
                                              Neighbors neighbors = Neighbors::four,
                                              const Control& control = {});

/// Gives each cell the level at which water from any source first reaches it. Cells with no data
/// are copied. A cell that is never reached gets the nodata value, or else NaN; in a grid of
/// integers with no nodata value it keeps its height, and only `levels.valid` tells it apart.
/// Throws: InputError if a source cell is outside the grid or has no data, or if `levels` is null,
/// misaligned or overlaps the grid.
/// Cost: O(cells) time, and under 2 bytes a cell.
Coverage flood(const GridView& grid, Output levels, const Sources& sources,
               Neighbors neighbors = Neighbors::four, const Control& control = {});

/// Raises each hollow to its spill level. Cells with no data, or with no outlet, are copied.
/// Throws: InputError if `levels` is null, misaligned or overlaps the grid.
/// Cost: O(cells) time, and under 2 bytes a cell.
Coverage fill(const GridView& grid, Output levels, Outlets outlets = Outlets::nodata,
              Neighbors neighbors = Neighbors::eight, const Control& control = {});

/// `fill`, where water also leaves at each of `sinks`, at that cell's own height.
/// Throws: InputError as `fill` does, and if a sink cell is outside the grid or has no data.
/// Cost: as `fill`.
Coverage fill(const GridView& grid, Output levels, Outlets outlets, const Sources& sinks,
              Neighbors neighbors, const Control& control = {});

}  // namespace quintet::terrain
