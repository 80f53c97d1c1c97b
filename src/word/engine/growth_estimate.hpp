#pragma once

#include <algorithm>
#include <cstdint>

#include "word/engine/grammar.hpp"

namespace quintet::word {

/// Watches numbers that grow exponentially, level by level, so that work which would take minutes
/// is refused in its first moments.
class GrowthEstimate {
 public:
  explicit GrowthEstimate(const Grammar& grammar)
      : due_(std::max<std::uint64_t>(256, grammar.size() * 2)),
        error_bits_(2 + grammar[grammar.root].depth) {}

  /// Counts a level, and says whether it is time to `observe`.
  bool tick() { return ++levels_ == due_ / 2 || levels_ == due_; }

  /// Takes the numbers' present size, and says whether the rates are now worth acting on.
  bool observe(std::size_t bits) {
    gained_ = static_cast<double>(bits) - bits_;
    bits_ = static_cast<double>(bits);
    if (levels_ < due_) return false;
    due_ *= 2;
    return true;
  }

  /// Bounds on the bits gained in a level, so that nothing is refused on a poor estimate.
  [[nodiscard]] double least_rate() const { return rate_of(gained_ - error_bits_); }
  [[nodiscard]] double greatest_rate() const { return rate_of(gained_ + 2); }

  /// Whether `levels` more levels, each of `operations` on numbers of `bits`, take only seconds.
  static bool affordable(double levels, std::size_t operations, double bits) {
    constexpr double kCallCost = 16;  // In limbs.
    constexpr double kMostLimbs = 1.2e10;
    return levels * static_cast<double>(operations) * (bits / 64 + kCallCost) <= kMostLimbs;
  }

 private:
  /// The slowest exponential growth doubles once in a cycle through every letter.
  static constexpr double kSlowestRate = 1.0 / kMaxLetters;

  [[nodiscard]] double rate_of(double gain) const {
    return std::max(kSlowestRate, 2 * gain / static_cast<double>(levels_));
  }

  std::uint64_t levels_ = 0;
  std::uint64_t due_;
  double error_bits_;  ///< Bits that rounding and polynomial factors may add to a gain.
  double bits_ = 0;
  double gained_ = 0;  ///< The bits gained in the later half of the levels.
};

}  // namespace quintet::word
