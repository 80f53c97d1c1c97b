#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// This bit marks a link that names the end of a way, rather than the next place on it.
constexpr std::uint32_t kWayEnd = 1U << 31;

/// Replaces each link by the end that it leads to. `unsettled` is working memory, of one bit
/// for each link.
/// Requires: the links hold no loop.
inline void follow_to_ends(std::span<std::uint32_t> links, Scratch<std::uint32_t>& unsettled) {
  // This is pointer jumping with no branches. Rounds run forwards and backwards by turns, so that a
  // long way in either direction is settled in one round.
  const auto jump = [next = links.data()](std::uint32_t place) {
    const std::uint32_t link = next[place];
    const std::uint32_t has_ended = 0 - (link >> 31);
    return next[place] = next[link ^ ((link ^ place) & has_ended)];
  };
  constexpr std::uint32_t kBits = 32;
  const auto count = static_cast<std::uint32_t>(links.size());
  const std::uint32_t words = (count + kBits - 1) / kBits;
  std::uint32_t* const flags = unsettled.claim(words);
  for (std::uint32_t place = 0; place < count; ++place) jump(place);
  for (std::uint32_t word = words, place = count; word-- > 0;) {
    std::uint32_t settled = UINT32_MAX;
    while (place > word * kBits) settled = settled << 1 | jump(--place) / kWayEnd;
    flags[word] = ~settled;
  }
  // This jumps from each flagged place of a word, and returns the flags of those still unsettled.
  const auto jump_flagged = [&](std::uint32_t word, bool forwards) {
    std::uint32_t kept = flags[word];
    for (std::uint32_t left = kept; left != 0;) {
      const std::uint32_t bit = forwards ? std::countr_zero(left) : std::bit_width(left) - 1;
      left ^= 1U << bit;
      kept ^= jump(word * kBits + bit) / kWayEnd << bit;
    }
    return flags[word] = kept;
  };
  for (std::uint32_t any_left = 1; any_left != 0;) {
    any_left = 0;
    for (std::uint32_t word = 0; word < words; ++word) jump_flagged(word, true);
    for (std::uint32_t word = words; word-- > 0;) any_left |= jump_flagged(word, false);
  }
}

}  // namespace quintet::terrain
