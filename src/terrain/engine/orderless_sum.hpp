#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace quintet::terrain {

/// A sum of doubles that are not negative, which is the same in whatever order they are added.
///
/// Each term goes, as an integer, into the bin of its exponent, and integers add exactly. Only the
/// four highest bins are kept, so a term below 2^-48 of the greatest may be dropped. This is a
/// simple form of binned summation (Demmel and Nguyen, 2015).
class OrderlessSum {
 public:
  void add(double term) {
    const auto bits = std::bit_cast<std::uint64_t>(term);
    const std::uint64_t exponent = bits << 1 >> 53;
    const std::uint64_t bin = exponent / kExponentsPerBin;
    if (bin > top_) [[unlikely]] {
      raise_to(bin);
    }
    const std::uint64_t digits = (bits << 11 | 1ULL << 63) >> (~exponent % kExponentsPerBin);
    bins_[bin % kBins] += digits & -static_cast<std::uint64_t>(top_ - bin < kBins);
  }

  void merge(OrderlessSum other) {
    raise_to(other.top_);
    other.raise_to(top_);
    for (std::uint64_t i = 0; i < kBins; ++i) bins_[i] += other.bins_[i];
  }

  [[nodiscard]] long double value() const {
    // A term's leading digit is bit 63 at its bin's last exponent, and exponents have a bias.
    constexpr int kLastDigit = static_cast<int>(kExponentsPerBin) - 1 - 63 - 1023;
    long double sum = 0;
    // Zeros fall in bin 0, so it is left out.
    for (std::uint64_t bin = top_; bin > 0 && top_ - bin < kBins; --bin) {
      sum += std::ldexp(static_cast<long double>(bins_[bin % kBins]),
                        static_cast<int>(bin * kExponentsPerBin) + kLastDigit);
    }
    return sum;
  }

 private:
  static constexpr std::uint64_t kExponentsPerBin = 16;
  static constexpr std::uint64_t kBins = 4;

  void raise_to(std::uint64_t bin) {
    for (std::uint64_t fresh = bin; fresh > top_ && bin - fresh < kBins; --fresh) {
      bins_[fresh % kBins] = 0;
    }
    top_ = std::max(top_, bin);
  }

  std::array<__uint128_t, kBins> bins_{};
  std::uint64_t top_ = 0;
};

}  // namespace quintet::terrain
