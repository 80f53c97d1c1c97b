#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

namespace quintet::terrain {

/// Finds the first of several rising water surfaces that covers a level. A table over even slices
/// of their range gives the answer, or the surface before it, with no search.
class SurfaceIndex {
 public:
  explicit SurfaceIndex(std::vector<long double> surfaces) : exact_(std::move(surfaces)) {
    for (const long double surface : exact_) {
      const auto nearest = static_cast<double>(surface);
      limits_.push_back(nearest > surface ? std::nextafter(nearest, -HUGE_VAL) : nearest);
    }
    constexpr std::size_t kSlicesPerSurface = 2;
    firsts_.resize(kSlicesPerSurface * size() + 1, static_cast<std::uint32_t>(size()));
    lowest_ = limits_.front();
    last_slice_ = static_cast<double>(firsts_.size() - 1);
    slices_per_unit_ = (last_slice_ - 0.5) / (limits_.back() - lowest_);
    if (!std::isnormal(slices_per_unit_)) slices_per_unit_ = 1;
    for (auto surface = static_cast<std::uint32_t>(size()); surface-- > 0;) {
      firsts_[slice_of(limits_[surface])] = surface;
    }
    for (std::size_t slice = firsts_.size() - 1; slice-- > 0;) {
      firsts_[slice] = std::min(firsts_[slice], firsts_[slice + 1]);
    }
    limits_.push_back(HUGE_VAL);
  }

  [[nodiscard]] std::size_t size() const { return exact_.size(); }
  [[nodiscard]] long double operator[](std::size_t surface) const { return exact_[surface]; }

  /// Each returns `size()` if the level is above them all. It must not be NaN.
  [[nodiscard]] std::size_t first_over(long double level) const {
    return std::ranges::lower_bound(exact_, level) - exact_.begin();
  }
  [[nodiscard]] std::size_t first_over(double level) const {
    std::size_t surface = firsts_[slice_of(level)];
    surface += static_cast<std::size_t>(level > limits_[surface]);
    if (level > limits_[surface]) [[unlikely]] {
      return std::ranges::lower_bound(limits_, level) - limits_.begin();
    }
    return surface;
  }

 private:
  [[nodiscard]] std::size_t slice_of(double level) const {
    const double slice = (level - lowest_) * slices_per_unit_;
    return static_cast<std::uint32_t>(std::min(last_slice_, std::max(0.0, slice)));
  }

  std::vector<long double> exact_;
  std::vector<double> limits_;         ///< The greatest double that each surface covers.
  std::vector<std::uint32_t> firsts_;  ///< The first surface in each slice, or after it.
  double lowest_ = 0;
  double slices_per_unit_ = 1;
  double last_slice_ = 0;
};

}  // namespace quintet::terrain
