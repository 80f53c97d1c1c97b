#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "puzzle/engine/optimal/search_node.hpp"

namespace quintet::puzzle {

/// Search nodes with a column of 32-bit numbers for each field, so that a vector holds one field of
/// many nodes.
class NodeColumns {
 public:
  static constexpr std::size_t kState = 0;
  static constexpr std::size_t kCounters = 1;  ///< kSpareBits for each view, then the depth.
  static constexpr std::size_t kTrail = 2;     ///< The low half; the high half is next.
  static constexpr std::size_t occupied(std::size_t group) { return 4 + 2 * group; }
  static constexpr std::size_t order(std::size_t group) { return occupied(group) + 1; }
  static constexpr std::size_t count_for(std::size_t groups) { return occupied(groups); }

  static constexpr int kSpareBits = 7;
  static constexpr int kDepthShift = kMaxViews * kSpareBits;
  static constexpr std::uint32_t spare_shift(std::size_t view) {
    return kSpareBits * static_cast<std::uint32_t>(view);
  }

  /// Holds `first` as node 0.
  NodeColumns(const SearchNode& first, std::size_t groups)
      : columns_(count_for(groups)), numbers_(columns_ * stride_) {
    *column(kState) = first.state;
    for (std::size_t view = 0; view < kMaxViews; ++view) {
      *column(kCounters) |= first.spare[view] << spare_shift(view);
    }
    for (std::size_t group = 0; group < groups; ++group) {
      *column(occupied(group)) = first.groups[group].occupied;
      *column(order(group)) = first.groups[group].order;
    }
  }

  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] std::uint32_t* column(std::size_t index) { return &numbers_[index * stride_]; }
  [[nodiscard]] unsigned depth(std::size_t node) { return column(kCounters)[node] >> kDepthShift; }

  [[nodiscard]] std::uint64_t trail(std::size_t node) {
    return column(kTrail)[node] | std::uint64_t{column(kTrail + 1)[node]} << 32;
  }

  void reserve(std::size_t nodes) {
    if (nodes <= stride_) return;
    // An odd number of cache lines, so that the columns do not compete for the same cache sets.
    const std::size_t stride = (nodes / 16 * 2 + 3) * 16;
    std::vector<std::uint32_t> numbers(columns_ * stride);
    for (std::size_t index = 0; index < columns_; ++index) {
      std::copy_n(column(index), stride_, &numbers[index * stride]);
    }
    numbers_ = std::move(numbers);
    stride_ = stride;
  }

 private:
  std::size_t columns_;
  std::size_t stride_ = 112;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace quintet::puzzle
