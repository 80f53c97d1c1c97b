#pragma once

#include <cstdint>
#include <span>

#include "terrain/engine/drainage/parts.hpp"

namespace quintet::terrain {

/// The search of `snap_gauge`, for counts that come a window at a time and in any order.
class GaugeSnap {
 public:
  /// Throws: InputError if the gauge is outside the grid, or `radius` is negative or NaN.
  GaugeSnap(Shape whole, Cell gauge, double radius, std::span<const CellSize> sizes);

  /// This holds every cell within the radius.
  [[nodiscard]] const Window& reach() const { return reach_; }

  void consider(Plane<const std::uint64_t> counts);

  [[nodiscard]] Cell best() const { return best_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  Cell gauge_;
  double radius_;
  CellSize size_;
  Window reach_;
  Cell best_;
  std::uint64_t count_ = 0;
  double distance_ = 0;
};

}  // namespace quintet::terrain
