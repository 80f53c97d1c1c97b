#include "terrain/engine/drainage/gauge_snap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "terrain/engine/drainage/d8.hpp"

namespace quintet::terrain {

GaugeSnap::GaugeSnap(Shape whole, Cell gauge, double radius, std::span<const CellSize> sizes)
    : gauge_(gauge), radius_(radius), best_(gauge) {
  require_inside(whole, gauge, "the gauge");
  if (!(radius >= 0)) throw InputError(fmt::format("a gauge cannot snap within {}", radius));
  size_ = size_in_row(sizes, gauge.row);
  const auto range_round = [&](std::uint64_t centre, double spacing, std::uint64_t length) {
    const double steps = radius / spacing / std::sqrt(1 - size_.skew * size_.skew) + 1;
    const auto reach = static_cast<std::uint64_t>(std::min(steps, static_cast<double>(length)));
    return std::pair{centre - std::min(centre, reach), std::min(centre + reach + 1, length)};
  };
  const auto [top, bottom] = range_round(gauge.row, size_.height, whole.rows);
  const auto [left, right] = range_round(gauge.column, size_.width, whole.columns);
  reach_ = {{top, left}, {bottom - top, right - left}};
}

void GaugeSnap::consider(Plane<const std::uint64_t> counts) {
  const Window& known = counts.covered;
  const std::uint64_t bottom = std::min(end_row(reach_), end_row(known));
  const std::uint64_t left = std::max(reach_.origin.column, known.origin.column);
  const std::uint64_t right = std::min(end_column(reach_), end_column(known));
  for (std::uint64_t row = std::max(reach_.origin.row, known.origin.row); row < bottom; ++row) {
    for (std::uint64_t column = left; column < right; ++column) {
      const std::uint64_t count = counts[{row, column}];
      if (count < count_) continue;
      const double distance =
          ground_distance(size_, static_cast<double>(row) - static_cast<double>(gauge_.row),
                          static_cast<double>(column) - static_cast<double>(gauge_.column));
      const bool wins_tie =
          std::tie(distance, row, column) < std::tie(distance_, best_.row, best_.column);
      if (distance > radius_ || (count == count_ && !wins_tie)) continue;
      best_ = {row, column};
      count_ = count;
      distance_ = distance;
    }
  }
}

}  // namespace quintet::terrain
