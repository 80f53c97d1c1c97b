#pragma once

#include <cstdint>
#include <span>

#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// This bit marks a link that names the end of a way, rather than the next place on it.
constexpr std::uint32_t kWayEnd = 1U << 31;

/// Replaces each link by the end that it leads to. `unsettled` is working memory.
/// Requires: the links hold no loop.
inline void follow_to_ends(std::span<std::uint32_t> links, Scratch<std::uint32_t>& unsettled) {
  // This is pointer jumping with no branches. Rounds run forwards and backwards by turns, so that a
  // long way in either direction is settled in one round.
  const auto jump = [next = links.data()](std::uint32_t place) {
    const std::uint32_t link = next[place];
    const std::uint32_t has_ended = 0 - (link >> 31);
    return next[place] = next[link ^ ((link ^ place) & has_ended)];
  };
  const auto count = static_cast<std::uint32_t>(links.size());
  for (std::uint32_t place = 0; place < count; ++place) jump(place);
  std::uint32_t* const first = unsettled.claim(links.size());
  std::uint32_t* end = first;
  for (std::uint32_t place = count; place-- > 0;) {
    *end = place;
    end += jump(place) < kWayEnd;
  }
  for (std::uint32_t* begin = first; begin != end;) {
    std::uint32_t* kept = end;
    for (const std::uint32_t* next = end; next != begin;) {
      const std::uint32_t place = *--next;
      kept[-1] = place;
      kept -= jump(place) < kWayEnd;
    }
    begin = kept;
    for (const std::uint32_t place : std::span(begin, end)) {
      *kept = place;
      kept += jump(place) < kWayEnd;
    }
    end = kept;
  }
}

}  // namespace quintet::terrain
