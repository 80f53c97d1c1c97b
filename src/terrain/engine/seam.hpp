#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "terrain/engine/outline.hpp"

namespace quintet::terrain {

/// One side of one part, where it lies along its grid line.
struct Stretch {
  std::uint64_t line;
  std::uint64_t begin;
  std::uint64_t end;
  std::size_t part;
  const Contact* contacts;

  /// A wall anywhere past its ends.
  [[nodiscard]] Contact at(std::uint64_t position) const {
    return position >= begin && position < end ? contacts[position - begin] : Contact{};
  }
};

inline Stretch stretch_of(const Outline& outline, Side side, std::size_t part) {
  const Cell origin = outline.window.origin;
  const std::uint64_t begin = is_level(side) ? origin.column : origin.row;
  return {line_of(outline.window, side), begin, begin + outline.sides[side].size(), part,
          outline.sides[side].data()};
}

/// Calls `connect` for the cells with data that touch across a seam.
template <class Connect>
void for_each_touch(const Stretch& near, const Stretch& far, bool corners, Connect connect) {
  const auto touch = [&](const Contact& a, const Contact& b) {
    if (a.terminal != kNoNode && b.terminal != kNoNode) connect(a, b);
  };
  const std::uint64_t begin = std::max(near.begin, far.begin);
  const std::uint64_t end = std::min(near.end, far.end);
  Contact near_before = near.at(begin - 1);
  Contact far_before = far.at(begin - 1);
  for (std::uint64_t position = begin; position <= end; ++position) {
    const Contact near_here = near.at(position);
    const Contact far_here = far.at(position);
    if (corners) {
      // A diagonal step is of no use where a lower cell leads round it.
      if (std::max(near_before.key, far_here.key) <= std::min(near_here.key, far_before.key)) {
        touch(near_before, far_here);
      }
      if (std::max(near_here.key, far_before.key) <= std::min(near_before.key, far_here.key)) {
        touch(near_here, far_before);
      }
    }
    touch(near_here, far_here);
    near_before = near_here;
    far_before = far_here;
  }
}

}  // namespace quintet::terrain
