#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace quintet::terrain {

/// Calls `visit(i, targets[i])` for each i below `count`, in order, to update the target's sums.
///
/// Many machines let no load pass a store whose address is still unknown, so a plain loop would
/// wait for each target in turn. This one loads several targets before it stores to any.
template <class Visit>
void scatter(const std::uint32_t* targets, std::size_t count, Visit visit) {
  constexpr std::size_t kBatch = 8;
  std::size_t first = 0;
  for (; first + kBatch <= count; first += kBatch) {
    std::array<std::size_t, kBatch> loaded{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kBatch; ++i) loaded[i] = targets[first + i];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kBatch; ++i) visit(first + i, loaded[i]);
  }
  for (; first < count; ++first) visit(first, targets[first]);
}

}  // namespace quintet::terrain
