#pragma once

// The two common ways in which a gauge's watershed is exact, and still not the one that was meant.

#include <cstdint>
#include <set>
#include <span>

#include "terrain/study/drainage.hpp"

namespace quintet::study {

/// How far from a gauge a stream may lie, and still be the one that it was meant for.
inline constexpr Extent kBesideGauge{2, true};

/// Warns of gauges that drain almost nothing, though a large stream passes beside them. `beside`
/// holds the same gauges, snapped within `kBesideGauge`.
void warn_of_missed_streams(std::span<const Gauge> gauges, std::span<const Gauge> beside,
                            const Control& control);

/// Finds the watersheds that the grid's edge may have cut short.
class EdgeWatch {
 public:
  /// `gauges` must outlive this.
  EdgeWatch(terrain::Shape whole, std::span<const Gauge> gauges) : whole_(whole), gauges_(gauges) {}

  void add(const terrain::Window& window, std::span<const std::uint32_t> labels);
  void warn(const Control& control) const;

 private:
  terrain::Shape whole_;
  std::span<const Gauge> gauges_;
  std::set<std::size_t> at_edge_;
};

}  // namespace quintet::study
