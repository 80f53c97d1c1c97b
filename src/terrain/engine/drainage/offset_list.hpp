#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "terrain/engine/drainage/tiling.hpp"

namespace quintet::terrain {

/// Appends the offsets of those of `count` cells from `first` on whose byte in `cells` passes
/// `is_wanted`, and returns the list's new end. The list needs room for eight more.
///
/// It takes eight cells at a time from a table, since a branch for each would be unpredictable.
template <class IsWanted>
Offset* append_offsets(const std::uint8_t* cells, Offset first, std::size_t count,
                       IsWanted is_wanted, Offset* end) {
  constexpr unsigned kGroup = 8;
  static constexpr auto kSetBits = [] {
    std::array<std::array<Offset, kGroup>, 256> positions{};
    for (unsigned set = 0; set < 256; ++set) {
      for (unsigned bit = 0, found = 0; bit < kGroup; ++bit) {
        if ((set >> bit & 1) != 0) positions[set][found++] = bit;
      }
    }
    return positions;
  }();
  std::array<std::uint8_t, kTileSide> flags{};
  for (std::size_t i = 0; i < count; ++i) flags[i] = is_wanted(cells[first + i]) ? 1 : 0;
  for (Offset i = 0; i < count; i += kGroup) {
    std::uint64_t word = 0;
    std::memcpy(&word, &flags[i], sizeof word);
    // Multiplying by this gathers the eight flags as the bits of the top byte.
    constexpr std::uint64_t kGather =
        std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
    std::array<Offset, kGroup> offsets = kSetBits[word * kGather >> 56];
    for (Offset& offset : offsets) offset += first + i;
    std::memcpy(end, offsets.data(), sizeof offsets);
    // This product has the sum of the flags in its top byte.
    end += word * 0x0101'0101'0101'0101 >> 56;
  }
  return end;
}

}  // namespace quintet::terrain
