#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/tiles.hpp"
#include "terrain/engine/codec.hpp"
#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {

/// The side of the tiles that grids are cut into. It is `kTileSide` outside tests.
std::size_t tile_side();

/// Sets `tile_side()`, from 1 to `kTileSide`, so that tests can show that no answer depends on it.
class ForcedTileSide {
 public:
  explicit ForcedTileSide(std::size_t side);
  ~ForcedTileSide();
  ForcedTileSide(const ForcedTileSide&) = delete;
  ForcedTileSide& operator=(const ForcedTileSide&) = delete;

 private:
  std::size_t previous_;
};

/// How water treats the cells that have no data.
enum class NodataRole {
  walls,
  sea,          ///< They are sources, lower than any height.
  outer_sea,    ///< They are sea where `Subgrid::outer_nodata` is set, and walls elsewhere.
  nodata_only,  ///< Water enters no other cell, which shows which of them reach the edge.
};

/// Groups the cells of a list by the tile that holds them.
class TiledCells {
 public:
  struct Entry {
    std::uint32_t index;  ///< The cell's position in the list.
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

/// The sources of a flood, or the sinks of a fill. The engine treats them alike.
inline const Sources& sources_of(const Task& task) {
  const auto* const sources = std::get_if<Sources>(&task.water);
  return sources != nullptr ? *sources : task.sinks;
}

/// A rectangle of the grid that is in memory, with the rules of the task. The windows of its tiles
/// count from its own top left corner.
struct Subgrid {
  /// The `queried` cells, which count from the whole grid's corner, are kept in every spill graph.
  /// Throws: InputError if the tile or a source is outside the grid, or a source has no data.
  Subgrid(const Task& task, const Tile& tile, std::span<const Cell> queried = {});

  /// The same rectangle, with water running from the edge through the cells with no data.
  [[nodiscard]] Subgrid nodata_only() const;

  [[nodiscard]] std::size_t tile_count() const;
  [[nodiscard]] std::size_t index_of(const Window& tile) const;

  Cell origin;
  GridView grid;
  Codec codec;
  Shape whole;
  std::size_t side = tile_side();
  bool diagonals;  ///< Whether cells have 8 neighbours.
  bool floods;     ///< A flood, unlike a fill, gives no data to cells that it never reaches.
  bool edge_is_source = true;
  NodataRole nodata_role = NodataRole::walls;
  MaskView source_mask;
  TiledCells sources;
  TiledCells queries;
  std::vector<std::vector<bool>> outer_nodata;  ///< By tile, then by cell in reading order.
};

/// Throws: InputError if `output` is null, misaligned, or overlaps `grid`.
void require_output(const GridView& grid, Output output);

/// Throws: InputError if `output` overlaps `grid`.
void require_apart(const GridView& grid, std::span<const std::byte> output);

}  // namespace quintet::terrain
