#pragma once

#include <cstddef>

namespace quintet {

/// The rows of a tile lie too far apart in a wide grid for the processor to fetch ahead by itself,
/// so loops ask for the row that is this many further on.
inline constexpr std::size_t kRowsAhead = 4;

/// Has the processor begin to load `count` bytes into its cache.
inline void prefetch(const void* bytes, std::size_t count) {
  constexpr std::size_t kCacheLine = 64;
  const auto* const first = static_cast<const std::byte*>(bytes);
  for (std::size_t offset = 0; offset < count; offset += kCacheLine)
    __builtin_prefetch(first + offset);
  if (count > 0) __builtin_prefetch(first + count - 1);
}

}  // namespace quintet
