#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "terrain/engine/drainage/tiling.hpp"

namespace quintet::terrain {

/// The stream cells of a grid, as *reaches*: runs of cells within one tile that no other stream
/// joins. It takes a byte for each stream cell, and 24 for each reach.
class StreamNetwork {
 public:
  /// The reaches from a source or a confluence down to the next confluence, or the stream's end.
  struct Link {
    std::uint32_t id;          ///< From 1, in the reading order of first cells.
    std::uint32_t downstream;  ///< 0 if there is none.
    std::uint8_t order;
    double drained;               ///< What `add` was told of its own last cell.
    std::span<const Cell> cells;  ///< These end with the first cell of the link downstream.
  };

  explicit StreamNetwork(Shape whole) : tiling_(whole), tiles_(tiling_.size()) {}

  /// Adds the cells of a part that are not 0 in `flags`. `drained` takes a position in `flags`, and
  /// is called from all threads.
  void add(const FlowPart& part, const std::uint8_t* flags,
           const std::function<double(std::size_t)>& drained, ProgressMeter& progress);

  /// Call this once all parts are added, and before what follows.
  /// Requires: the directions hold no loop. Throws: LimitError past 2^32 - 1 links.
  void join();

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// How many links have order 1, 2 and so on. It is empty if there are no streams.
  [[nodiscard]] const std::vector<std::uint64_t>& links_by_order() const { return links_by_order_; }

  /// Stores the Strahler order of each cell in a window of whole tiles, or 0.
  void paint(const Window& window, std::uint8_t* orders) const;

  /// Visits the links in the order of their ids.
  void for_each_link(const std::function<void(const Link&)>& visit) const;

 private:
  static constexpr std::uint32_t kNoTile = UINT32_MAX;

  struct Reach {
    double drained = 0;
    std::uint32_t link = 0;  ///< The id of the link that begins with it, or 0.
    std::uint32_t next_tile = kNoTile;
    std::uint16_t next_index = 0;
    Place first = 0;
    std::uint16_t first_step = 0;
    std::uint8_t order : 7 = 0;
    bool is_tied : 1 = false;  ///< Whether two reaches of `order` have run into it so far.
    std::uint8_t donors = 0;
  };

  struct TileReaches {
    std::vector<Reach> reaches;  ///< In the reading order of their first cells.
    std::vector<Step> steps;     ///< One for each cell. It is `kStepCount` where a way ends.
  };

  class Tracer;

  /// Visits the cells of a reach, and returns the one that the last drains to, or else the last.
  template <class Visit>
  Cell walk(std::size_t tile, const Reach& reach, Visit visit) const;

  /// Calls `visit(tile, index)` for all reaches, in the reading order of their first cells.
  void for_each_in_reading_order(const std::function<void(std::size_t, std::size_t)>& visit) const;

  void connect_reaches();
  void rank_reaches();

  Tiling tiling_;
  std::vector<TileReaches> tiles_;
  std::vector<std::uint64_t> links_by_order_;
  std::uint64_t bytes_ = 0;
};

}  // namespace quintet::terrain
