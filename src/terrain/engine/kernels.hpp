#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "terrain/engine/codec.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

/// A tile's greatest side. A tile's work stays in the L2 cache, and a place in it fits 16 bits.
constexpr std::size_t kTileSide = 256;

/// A cell of a tile: row * kTileSide + column.
using Place = std::uint16_t;

/// Arrays are padded by this many keys, which is at least one SIMD vector.
constexpr std::size_t kPadding = 16;

/// The distance between rows of a tile's keys. Walls fill a row above, a row below, a column to the
/// left and `kPadding` + 1 columns to the right, so that kernels need no special cases at the rim.
constexpr std::size_t kKeyStride = kTileSide + 2 * kPadding;

/// The steps to a cell's neighbours, clockwise from north. Those at even indices share a side.
constexpr std::array<std::array<int, 2>, 8> kNeighborSteps{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

/// What `Kernels::descend` finds, in reading order. A neighbour is *lower* if its key is less, or
/// equal and it comes earlier. Each list needs room for every cell and `kPadding` more.
template <class Key>
struct Descent {
  /// A pit or a wall points at itself, and an unresolved cell at a lower neighbour. Any other cell
  /// points at the pit or unresolved cell that it reaches by steps down into the row above.
  Place* targets = nullptr;
  Key* pits = nullptr;        ///< Places with no lower neighbour.
  Key* unresolved = nullptr;  ///< Places with lower neighbours, but none in the row above.
  /// Places whose lower neighbours fall in several groups that do not touch. Bit 16 + i is set if
  /// `kNeighborSteps[i]` is lower.
  Key* saddles = nullptr;
  std::size_t pit_count = 0;
  std::size_t unresolved_count = 0;
  std::size_t saddle_count = 0;
};

struct RowCounts {
  std::uint32_t with_data = 0;
  std::uint32_t at_max_key = 0;  ///< Cells with data whose key is `kWall`.
};

/// The loops that touch every cell, compiled for one instruction set.
template <class Key>
struct Kernels {
  /// Stores a row's keys and 255 in `has_data`, or `kWall` and 0 for a cell with no data.
  RowCounts (*encode)(const Codec& codec, const std::byte* cells, std::size_t count, Key* keys,
                      std::uint8_t* has_data);
  void (*descend)(const Key* keys, Shape shape, bool diagonals, Descent<Key>& descent);
  /// Copies a row, but stores the height of `levels[i]` where that is higher than `cells[i]`.
  void (*raise)(const Codec& codec, const std::byte* cells, std::size_t count, const Key* levels,
                std::byte* raised);
};

/// The kernels for `active_isa()`.
template <class Key>
Kernels<Key> active_kernels();

/// Encodes `count` cells of `grid` from `first` on, with the grid's mask applied.
template <class Key>
RowCounts encode_row(const Kernels<Key>& kernels, const Codec& codec, const GridView& grid,
                     Cell first, std::size_t count, Key* __restrict keys,
                     std::uint8_t* __restrict has_data) {
  RowCounts counts = kernels.encode(codec, address_of(grid, first), count, keys, has_data);
  if (grid.valid().bytes == nullptr) return counts;
  const std::uint8_t* valid = grid.valid().bytes + first.row * grid.valid().stride + first.column;
  counts.with_data = 0;
  for (std::size_t i = 0; i < count; ++i) {
    has_data[i] &= valid[i] != 0 ? 255 : 0;
    keys[i] |= valid[i] != 0 ? 0 : kWall<Key>;
    counts.with_data += has_data[i] & 1;
  }
  return counts;
}

}  // namespace quintet::terrain
