#pragma once

#include <cstdint>
#include <vector>

#include "common/core/prefetch.hpp"
#include "terrain/engine/basins.hpp"
#include "terrain/engine/spill_graph.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {

/// The anchor of each basin of a tile. With the cells' labels, it is all that finishing needs.
template <class Key>
struct BasinAnchors {
  std::vector<Key> anchor_levels;
  std::vector<Label> anchors;
  std::uint64_t with_data = 0;
};

/// Does the work on single tiles, in memory that it reuses. Each thread has its own.
template <class Key>
class TileSolver {
 public:
  explicit TileSolver(const Subgrid& subgrid) : subgrid_(subgrid) {}

  SpillGraph reduce(const Window& tile);

  /// Stores the labels of the tile last reduced in its part of `output`, and returns its anchors.
  /// Those are empty if a label does not fit in a cell, or if they would take too much memory.
  BasinAnchors<Key> save_labels(const Window& tile, Output output) const;

  /// Writes the levels of the tile's cells. If `saved` is empty, it reduces the tile again first.
  Coverage finish(const Window& tile, const BasinAnchors<Key>& saved, const Levels& levels,
                  Output output);

  /// Whether water reaches each cell, in reading order.
  std::vector<bool> reached_cells(const Window& tile, const Levels& levels);

 private:
  bool load(const Window& tile);
  void apply_nodata_role(const Window& tile);
  void link_sources(const Window& tile, const Window& in_whole);
  RimCell make_terminal(std::size_t place);

  [[nodiscard]] BasinAnchors<Key> anchors() const;
  bool level_basins(const BasinAnchors<Key>& saved, const Levels& levels);
  std::uint64_t mark_row(Cell first, std::size_t count, const Label* labels, Output output) const;
  [[nodiscard]] std::size_t offset_of(Cell cell) const {
    return cell.row * subgrid_.grid.shape().columns + cell.column;
  }
  [[nodiscard]] std::byte* output_at(Output output, Cell cell) const {
    return static_cast<std::byte*>(output.cells) + offset_of(cell) * subgrid_.codec.bytes;
  }

  const Subgrid& subgrid_;
  Kernels<Key> kernels_ = active_kernels<Key>();
  Basins<Key> basins_;
  BasinGraph<Key> graph_;
  Scratch<std::uint8_t> has_data_;  ///< Indexed by place.
  std::uint64_t with_data_ = 0;
  Scratch<Key> basin_levels_;  ///< A basin that is never reached has 0, which raises nothing.
  Scratch<std::uint8_t> basin_reached_;
};

}  // namespace quintet::terrain
