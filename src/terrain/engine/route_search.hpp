#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"

namespace quintet::terrain {

/// Where a cell stands against a water level. A cell with no data counts as above it.
enum class Submersion : std::uint8_t { above, below, at };

/// Calls `visit` for short stretches of each row, from the grid's last cell back to its first. The
/// cells of a stretch have all been read by then, so `visit` may overwrite them.
void classify_cells(
    const GridView& grid, const Height& level,
    const std::function<void(Cell first, std::span<const Submersion> submersions)>& visit);

/// Finds a shortest route through the cells at or below a level, using half a byte a cell.
class RouteSearch {
 public:
  static double bytes_for(Shape shape) {
    return (static_cast<double>(shape.rows) + 2) * (static_cast<double>(shape.columns) + 1) / 2 + 2;
  }

  RouteSearch(Shape shape, const Height& level);

  /// Takes in the part of the grid at `origin`.
  void add(Cell origin, const GridView& part);

  /// Searches breadth first, using `memory` more bytes, and can be called only once. Returns
  /// nothing if the search does not fit, and an empty route if only the route does not.
  /// Requires: the level is the lowest that joins `from` and `to`.
  std::optional<Crossing> find_route(Cell from, Cell to, Neighbors neighbors, std::uint64_t memory,
                                     const Control& control);

  /// Notes the cells of a part, once it is added, at which a route may start and those at which it
  /// may end.
  void mark_ends(const Window& window, const std::uint8_t* starts, const std::uint8_t* goals);

  /// `find_route`, from any marked start to any marked goal.
  std::optional<Crossing> find_marked_route(Neighbors neighbors, std::uint64_t memory,
                                            const Control& control);

 private:
  // The low three bits of a cell: 0 if closed, `kOpen`, `kStart`, or `kVisited` + its distance
  // from a goal modulo 3. Neighbours' distances differ by at most 1, so that is enough to find the
  // way back.
  static constexpr unsigned kOpen = 1;
  static constexpr unsigned kVisited = 2;
  static constexpr unsigned kStart = 5;
  static constexpr unsigned kOpenBits = 3;  ///< In these, `kStart` and nothing else equals `kOpen`.
  static constexpr unsigned kStateBits = 7;
  static constexpr unsigned kAtLevel = 8;

  /// A closed row lies above and below the grid, and a closed cell between its rows.
  [[nodiscard]] std::uint64_t index_of(Cell cell) const {
    return (cell.row + 1) * stride_ + cell.column + 1;
  }
  [[nodiscard]] unsigned get(std::uint64_t index) const {
    return nibbles_[index / 2] >> (index % 2 * 4) & 15U;
  }
  void flip(std::uint64_t index, unsigned bits) {
    nibbles_[index / 2] ^= static_cast<std::uint8_t>(bits << (index % 2 * 4));
  }

  void mark_end(std::uint64_t index, bool is_start, bool is_goal);
  std::optional<Crossing> search_from(std::deque<std::uint64_t> goals, Neighbors neighbors,
                                      std::uint64_t memory, const Control& control);
  std::optional<std::uint64_t> label_distances(std::deque<std::uint64_t> queue,
                                               std::span<const std::uint64_t> steps,
                                               std::uint64_t memory, const Control& control);

  Height level_;
  std::uint64_t stride_;
  std::vector<std::uint8_t> nibbles_;
  std::uint64_t nearest_start_ = UINT64_MAX;  ///< Of the starts that were reached, the first.
};

}  // namespace quintet::terrain
