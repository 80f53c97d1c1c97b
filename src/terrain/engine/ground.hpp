#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/tiles.hpp"
#include "terrain/engine/codec.hpp"
#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {

/// The side of the tiles that grids are cut into: `kTileSide`, unless a `ForcedTileSide` lives.
std::size_t tile_side();

/// For tests, which show that no answer depends on it. Requires: `side` from 1 to `kTileSide`.
class ForcedTileSide {
 public:
  explicit ForcedTileSide(std::size_t side);
  ~ForcedTileSide();
  ForcedTileSide(const ForcedTileSide&) = delete;
  ForcedTileSide& operator=(const ForcedTileSide&) = delete;

 private:
  std::size_t previous_;
};

/// The part that cells with no data play.
enum class Voids {
  walls,
  sea,        ///< Sources, lower than any height.
  outer_sea,  ///< Sea where `Ground::outer_voids` says so, else walls.
  channels,   ///< The only open cells, to learn which of them reach the edge.
};

/// Some cells of a list, sorted into tiles.
class TiledCells {
 public:
  struct Entry {
    std::uint32_t index;  ///< In the list.
    Place place;
  };

  TiledCells() = default;
  TiledCells(std::span<const Cell> cells, const Window& window, std::size_t side);

  [[nodiscard]] std::span<const Entry> in_tile(std::size_t tile) const {
    if (entries_.empty()) return {};
    return {entries_.data() + starts_[tile], entries_.data() + starts_[tile + 1]};
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_;
};

/// A rectangle of the grid that is in memory, and what is asked of it. Windows in it count from its
/// own corner.
struct Ground {
  /// `marked` are cells of the whole grid that stay in every outline.
  /// Throws: InputError if the tile or a source is outside the grid, or a source has no data.
  Ground(const Task& task, const Tile& tile, std::span<const Cell> marked = {});

  /// The same rectangle, with water running from the edge through the cells with no data.
  [[nodiscard]] Ground channels() const;

  [[nodiscard]] std::size_t tile_count() const;
  [[nodiscard]] std::size_t index_of(const Window& tile) const;

  Cell origin;
  GridView grid;
  Codec codec;
  Shape whole;
  std::size_t side = tile_side();
  bool corners;
  bool floods;  ///< So that cells which are never reached lose their data.
  bool edge_is_source = true;
  Voids voids = Voids::walls;
  MaskView source_mask;
  TiledCells sources;
  TiledCells marks;
  std::vector<std::vector<bool>> outer_voids;  ///< By tile, then by cell in reading order.
};

/// Throws: InputError if `output` is null, misaligned, or overlaps `grid`.
void require_output(const GridView& grid, Output output);

}  // namespace quintet::terrain
