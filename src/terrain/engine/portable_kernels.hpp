#pragma once

#include <array>
#include <cstring>

#include "terrain/engine/kernels.hpp"
#include "terrain/engine/neighbor_groups.hpp"

// The kernels in plain C++. `encode` and `raise` have no branches, so that the compiler vectorises
// them for whichever instruction set they are inlined into.

namespace quintet::terrain::portable {

template <class Bits, class Key>
RowCounts encode_as(const Codec& shared_codec, const std::byte* __restrict cells, std::size_t count,
                    Key* __restrict keys, std::uint8_t* __restrict has_data) {
  const Codec codec = shared_codec;
  RowCounts counts;
  for (std::size_t i = 0; i < count; ++i) {
    Bits bits = 0;
    std::memcpy(&bits, cells + i * sizeof bits, sizeof bits);
    const Key key = codec.key_of(bits);
    const Key present = codec.has_data(bits) ? kWall<Key> : 0;
    keys[i] = key | ~present;
    has_data[i] = static_cast<std::uint8_t>(present);
    counts.with_data += static_cast<std::uint32_t>(present & 1);
    counts.at_max_key += (key & present) == kWall<Key> ? 1 : 0;
  }
  return counts;
}

template <class Key>
RowCounts encode(const Codec& codec, const std::byte* cells, std::size_t count, Key* keys,
                 std::uint8_t* has_data) {
  if constexpr (sizeof(Key) == 4) {
    if (codec.bytes == 1) return encode_as<std::uint8_t>(codec, cells, count, keys, has_data);
    if (codec.bytes == 2) return encode_as<std::uint16_t>(codec, cells, count, keys, has_data);
  }
  return encode_as<Key>(codec, cells, count, keys, has_data);
}

template <class Bits, class Key>
void raise_as(const Codec& shared_codec, const std::byte* __restrict cells, std::size_t count,
              const Key* __restrict levels, std::byte* __restrict raised) {
  const Codec codec = shared_codec;
  // One zero is never raised to the other.
  const auto nonzero = static_cast<Bits>(codec.magnitude != 0 ? codec.magnitude : ~std::uint64_t{});
  for (std::size_t i = 0; i < count; ++i) {
    Bits bits = 0;
    std::memcpy(&bits, cells + i * sizeof bits, sizeof bits);
    const auto level = static_cast<Bits>(levels[i]);
    const Bits level_bits = codec.bits_of(level);
    const bool rises = (level > codec.key_of(bits)) & (((bits | level_bits) & nonzero) != 0);
    const Bits result = rises ? level_bits : bits;
    std::memcpy(raised + i * sizeof bits, &result, sizeof bits);
  }
}

template <class Key>
void raise(const Codec& codec, const std::byte* cells, std::size_t count, const Key* levels,
           std::byte* raised) {
  if constexpr (sizeof(Key) == 4) {
    if (codec.bytes == 1) return raise_as<std::uint8_t>(codec, cells, count, levels, raised);
    if (codec.bytes == 2) return raise_as<std::uint16_t>(codec, cells, count, levels, raised);
  }
  raise_as<Key>(codec, cells, count, levels, raised);
}

/// Bit i is set if `kNeighborSteps[i]` is lower than the cell at `key`.
template <class Key>
unsigned lower_neighbors(const Key* key) {
  unsigned lower = 0;
  for (std::size_t i = 0; i < kNeighborSteps.size(); ++i) {
    const std::ptrdiff_t step =
        kNeighborSteps[i][0] * std::ptrdiff_t{kKeyStride} + kNeighborSteps[i][1];
    lower |= static_cast<unsigned>(step < 0 ? key[step] <= *key : key[step] < *key) << i;
  }
  return lower;
}

template <class Key>
void descend(const Key* keys, Shape shape, bool diagonals, Descent<Key>& descent) {
  const std::array<NeighborGroups, 256>& table = kNeighborGroups[diagonals ? 1 : 0];
  Descent<Key> found = descent;
  // This holds the pit or unresolved cell that each cell of the last two rows leads to.
  std::array<Place, 2 * kTileSide> stops{};
  for (std::size_t row = 0; row < shape.rows; ++row) {
    for (std::size_t column = 0; column < shape.columns; ++column) {
      const Key* key = keys + row * kKeyStride + column;
      const auto place = static_cast<Place>(row * kTileSide + column);
      found.targets[place] = place;
      if (*key == kWall<Key>) continue;
      const unsigned lower = lower_neighbors(key);
      const NeighborGroups& groups = table[lower];
      const auto next = static_cast<Place>(place + groups.receiver);
      const bool above = groups.receiver < -1;
      const Place stop = above ? stops[next % stops.size()] : place;
      stops[place % stops.size()] = stop;
      found.targets[place] = above ? stop : next;
      found.pits[found.pit_count] = place;
      found.pit_count += groups.receiver == 0 ? 1 : 0;
      found.unresolved[found.unresolved_count] = place;
      found.unresolved_count += groups.receiver != 0 && !above ? 1 : 0;
      found.saddles[found.saddle_count] = place | lower << 16;
      found.saddle_count += groups.other_group != 0 ? 1 : 0;
    }
  }
  descent = found;
}

}  // namespace quintet::terrain::portable
