#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace quintet::terrain {

/// A whole number that is greater for a greater float, and the same for 0 and -0.
inline std::uint32_t level_key(float level) {
  const auto bits = std::bit_cast<std::int32_t>(level + 0.0F);
  return static_cast<std::uint32_t>(bits ^ (bits >> 31 | INT32_MIN));
}

/// Finds the first of several rising water surfaces that covers a level. Their range is cut into
/// even slices, most of which hold one surface at most, so a look in a table and one comparison
/// take the place of a search.
class SurfaceIndex {
 public:
  /// Gives the slice of a level that is not NaN.
  struct Slicer {
    float lowest = 0;
    float slices_per_unit = 1;
    float last = 0;

    std::uint32_t operator()(float level) const {
      return static_cast<std::uint32_t>(std::clamp((level - lowest) * slices_per_unit, 0.0F, last));
    }
  };

  explicit SurfaceIndex(std::vector<long double> surfaces) : exact_(std::move(surfaces)) {
    for (const long double surface : exact_) limits_.push_back(rounded_down<double>(surface));
    // A few uneven surfaces need many slices to part them, and this many still fit in the cache.
    constexpr std::size_t kFewestSlices = 1024;
    const auto count = static_cast<std::uint32_t>(size());
    slices_.resize(std::max(2 * size(), kFewestSlices), Slice(count, HUGE_VALF));
    const auto last = static_cast<float>(slices_.size() - 1);
    const float lowest = nearest<float>(limits_.front());
    const float slices_per_unit = last / (nearest<float>(limits_.back()) - lowest);
    slicer_ = {lowest, std::isnormal(slices_per_unit) ? slices_per_unit : 1, last};
    for (std::uint32_t surface = count; surface-- > 0;) {
      const auto limit = rounded_down<float>(exact_[surface]);
      Slice& slice = slices_[slicer_(limit)];
      is_crowded_ |= slice.first() != count;
      slice = Slice(surface, limit);
    }
    for (std::size_t i = slices_.size() - 1; i-- > 0;) {
      if (slices_[i].first() == count) slices_[i] = Slice(slices_[i + 1].first(), HUGE_VALF);
    }
  }

  [[nodiscard]] std::size_t size() const { return exact_.size(); }
  [[nodiscard]] long double operator[](std::size_t surface) const { return exact_[surface]; }
  [[nodiscard]] Slicer slicer() const { return slicer_; }

  /// The surface, rounded down to a double unless the cells are of a wider `Real`.
  template <class Real>
  [[nodiscard]] auto highest_covered(std::size_t surface) const {
    return limits_for<Real>()[surface];
  }

  /// The first surface at or above `level`, or `size()` if there is none. It must not be NaN.
  template <class Real>
  [[nodiscard]] std::uint32_t first_over(Real level) const {
    const auto& limits = limits_for<Real>();
    const auto near = nearest<float>(level);
    const std::uint32_t surface = slices_[slicer_(near)].guess(level_key(near));
    const bool is_right = (surface == size() || level <= limits[surface]) &&
                          (surface == 0 || level > limits[surface - 1]);
    if (is_right) return surface;
    return static_cast<std::uint32_t>(std::ranges::lower_bound(limits, level) - limits.begin());
  }

  /// The same for many levels. `keys` holds the `level_key` of each, or that of infinity to leave
  /// it out. `places` come with the slice of each, and leave with its surface.
  void find_first_over(std::span<const float> levels, const std::uint32_t* keys,
                       std::uint32_t* places) const {
    const Slice* const slices = slices_.data();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < levels.size(); ++i) places[i] = slices[places[i]].guess(keys[i]);
    if (!is_crowded_) return;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (keys[i] == level_key(HUGE_VALF)) {
        places[i] = static_cast<std::uint32_t>(size());
      } else if (places[i] < size() && levels[i] > limits_[places[i]]) {
        places[i] = first_over(levels[i]);
      }
    }
  }

 private:
  /// The first surface in a slice or after it, and the greatest level that it covers there.
  class Slice {
   public:
    Slice(std::uint32_t first, float limit)
        : bits_(std::uint64_t{first} << 32 | ~level_key(limit)) {}

    [[nodiscard]] std::uint32_t first() const { return static_cast<std::uint32_t>(bits_ >> 32); }

    /// A key above the limit's carries into the upper half, which then names the next surface. This
    /// falls short only if the slice holds several surfaces.
    [[nodiscard]] std::uint32_t guess(std::uint32_t key) const {
      return static_cast<std::uint32_t>((bits_ + key) >> 32);
    }

   private:
    std::uint64_t bits_;
  };

  template <class Narrow, class Real>
  static Narrow nearest(Real level) {
    constexpr Real kGreatest = std::numeric_limits<Narrow>::max();
    return static_cast<Narrow>(std::clamp(level, -kGreatest, kGreatest));
  }

  template <class Narrow>
  static Narrow rounded_down(long double level) {
    const auto near = nearest<Narrow>(level);
    return near > level ? std::nextafter(near, -std::numeric_limits<Narrow>::infinity()) : near;
  }

  template <class Real>
  [[nodiscard]] const std::vector<std::common_type_t<Real, double>>& limits_for() const {
    if constexpr (std::is_same_v<Real, long double>) {
      return exact_;
    } else {
      return limits_;
    }
  }

  std::vector<long double> exact_;
  std::vector<double> limits_;  ///< The greatest double that each surface covers.
  std::vector<Slice> slices_;
  Slicer slicer_;
  bool is_crowded_ = false;  ///< Whether some slice holds several surfaces.
};

}  // namespace quintet::terrain
