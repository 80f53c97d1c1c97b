#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace quintet::check {

/// SplitMix64. The standard distributions differ between libraries; with this, a seed means the
/// same cases everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// A number from 0 to `bound` - 1. Requires: `bound` > 0.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
  }

  /// A number from `low` to `high`, both included.
  template <class Integer>
  Integer between(Integer low, Integer high) {
    return static_cast<Integer>(low + below(high - low + 1));
  }

  /// A number in [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  bool chance(double probability) { return unit() < probability; }

  template <class Range>
  void shuffle(Range& range) {
    for (auto size = std::size(range); size > 1; --size) {
      std::swap(range[size - 1], range[below(size)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace quintet::check
