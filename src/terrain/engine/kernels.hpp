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

/// At least the keys in one vector.
constexpr std::size_t kSlack = 16;

/// From one row of a tile's keys to the next. Walls fill a row above and a row below, a column to
/// the left and `kSlack` + 1 to the right, so that kernels need no special cases.
constexpr std::size_t kKeyStride = kTileSide + 2 * kSlack;

/// A cell's neighbours as rows and columns, clockwise from the one above. Even ones share a side.
constexpr std::array<std::array<int, 2>, 8> kRing{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

/// What `Kernels::descend` finds, in reading order. A neighbour is *lower* if its key is less, or
/// equal and it comes earlier. Each list needs room for every cell and `kSlack` more.
template <class Key>
struct Descent {
  /// A pit's or a wall's own place. For a turn, a lower neighbour. For any other cell, the pit or
  /// turn that is met by stepping to lower neighbours in the row above.
  Place* targets = nullptr;
  Key* pits = nullptr;   ///< Places with no lower neighbour.
  Key* turns = nullptr;  ///< Places with lower neighbours, but none in the row above.
  /// Places whose lower neighbours fall in several groups that do not touch. Bit 16 + i is set if
  /// `kRing[i]` is lower.
  Key* saddles = nullptr;
  std::size_t pit_count = 0;
  std::size_t turn_count = 0;
  std::size_t saddle_count = 0;
};

struct RowCensus {
  std::uint32_t with_data = 0;
  std::uint32_t at_top = 0;  ///< Cells with data whose key is `kWall`.
};

/// The loops that touch every cell, for one instruction set.
template <class Key>
struct Kernels {
  /// Stores a row's keys, with `kWall` for no data; and 255 in `has_data`, or 0.
  RowCensus (*encode)(const Codec& codec, const std::byte* cells, std::size_t count, Key* keys,
                      std::uint8_t* has_data);
  void (*descend)(const Key* keys, Shape shape, bool corners, Descent<Key>& descent);
  /// Copies a row, but stores the height of `levels[i]` where that is higher than `cells[i]`.
  void (*raise)(const Codec& codec, const std::byte* cells, std::size_t count, const Key* levels,
                std::byte* raised);
};

/// The kernels for `active_isa()`.
template <class Key>
Kernels<Key> active_kernels();

/// `Kernels::encode` for `count` cells of `grid` from `first` on, with the grid's mask applied.
template <class Key>
RowCensus encode_row(const Kernels<Key>& kernels, const Codec& codec, const GridView& grid,
                     Cell first, std::size_t count, Key* __restrict keys,
                     std::uint8_t* __restrict has_data) {
  RowCensus census = kernels.encode(codec, address_of(grid, first), count, keys, has_data);
  if (grid.valid().bytes == nullptr) return census;
  const std::uint8_t* valid = grid.valid().bytes + first.row * grid.valid().stride + first.column;
  census.with_data = 0;
  for (std::size_t i = 0; i < count; ++i) {
    has_data[i] &= valid[i] != 0 ? 255 : 0;
    keys[i] |= valid[i] != 0 ? 0 : kWall<Key>;
    census.with_data += has_data[i] & 1;
  }
  return census;
}

}  // namespace quintet::terrain
