#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "terrain/engine/basins.hpp"
#include "terrain/engine/ground.hpp"
#include "terrain/engine/outline.hpp"

namespace quintet::terrain {

/// The anchor of each basin of a tile. With the cells' labels, it is all that finishing needs.
template <class Key>
struct TileMemo {
  std::vector<Key> anchor_levels;
  std::vector<Label> anchors;
  std::uint64_t with_data = 0;
};

/// Does the work on single tiles, in memory that it reuses. Each thread has its own.
template <class Key>
class TileSolver {
 public:
  explicit TileSolver(const Ground& ground) : ground_(ground) {}

  Outline outline(const Window& tile);

  /// Saves the work on the tile last outlined, with its labels parked in its part of `output`.
  /// Returns an empty memo if they do not fit there, or if the memo would take too much memory.
  TileMemo<Key> remember(const Window& tile, Output output) const;

  /// With an empty memo, it outlines the tile again.
  Coverage finish(const Window& tile, const TileMemo<Key>& memo, const Levels& levels,
                  Output output);

  /// Whether water reaches each cell, in reading order.
  std::vector<bool> reached_cells(const Window& tile, const Levels& levels);

 private:
  bool load(const Window& tile);
  void cast_voids(const Window& tile);
  void link_sources(const Window& tile, const Window& in_whole);
  Contact keep(std::size_t place);

  [[nodiscard]] TileMemo<Key> memo() const;
  bool level_basins(const TileMemo<Key>& memo, const Levels& levels);
  std::uint64_t mark_row(Cell first, std::size_t count, const Label* labels, Output output) const;
  [[nodiscard]] std::size_t offset_of(Cell cell) const {
    return cell.row * ground_.grid.shape().columns + cell.column;
  }
  [[nodiscard]] std::byte* output_at(Output output, Cell cell) const {
    return static_cast<std::byte*>(output.cells) + offset_of(cell) * ground_.codec.bytes;
  }

  const Ground& ground_;
  Kernels<Key> kernels_ = active_kernels<Key>();
  Basins<Key> basins_;
  Graph<Key> graph_;
  Scratch<std::uint8_t> has_data_;  ///< By place.
  std::uint64_t with_data_ = 0;
  Scratch<Key> basin_levels_;  ///< 0, which raises nothing, where water never comes.
  Scratch<std::uint8_t> basin_reached_;
};

/// A tile's rows lie too far apart for the processor to fetch them ahead by itself.
constexpr std::size_t kRowsAhead = 4;

inline void prefetch(const std::byte* bytes, std::size_t count) {
  for (std::size_t offset = 0; offset < count + 63; offset += 64) {
    __builtin_prefetch(bytes + std::min(offset, count - 1));
  }
}

}  // namespace quintet::terrain
