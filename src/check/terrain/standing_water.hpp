#pragma once

// Plain references for hollows and rain. A cell is row * columns + column.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "check/terrain/drainage.hpp"

namespace quintet::check {

/// A terrain with the rules by which water moves on it.
struct Catchment {
  const Terrain<long double>& terrain;
  int neighbors = 8;
  std::vector<std::size_t> outlets{};  ///< All cells where water leaves, the edge's included.
  std::vector<Spacing> spacings{};     ///< One for each row.
  std::vector<long double> areas{};    ///< One for each row.

  [[nodiscard]] long double area_of(std::size_t cell) const {
    return areas[cell / terrain.columns];
  }

  /// The neighbours of `cell` that have data, in the order E, N, W, S, NE, NW, SW, SE.
  [[nodiscard]] std::vector<std::size_t> around(std::size_t cell) const;

  /// The neighbour to which `surface` falls most steeply, or `cell` if none is lower.
  [[nodiscard]] std::size_t steepest(const std::vector<long double>& surface,
                                     std::size_t cell) const;
};

struct PlainHollow {
  long double level = 0;
  long double max_depth = 0;
  std::vector<std::size_t> cells{};
  long double area = 0;
  long double volume = 0;
  std::size_t pour = 0;
  long double catchment_area = 0;
  std::size_t downstream = 0;  ///< This counts from 1, and 0 is none.
};

/// The hollows that `is_listed` accepts, in reading order of their first cells. Pour points and
/// catchments follow the ESRI `codes`.
/// Throws: Fault if those are not ways down the filled surface that leave each hollow at one place.
std::vector<PlainHollow> plain_hollows(const Catchment& ground,
                                       const std::vector<std::uint8_t>& codes,
                                       const std::function<bool(const PlainHollow&)>& is_listed);

struct PlainRain {
  std::vector<long double> depths;  ///< These are 0 where it is dry.
  long double fallen = 0;
  long double lost = 0;
};

/// Lets one drop, of the depth in `rain`, fall on each cell in turn, and follows it until it rests.
PlainRain rain_drop_by_drop(const Catchment& ground, const std::vector<long double>& rain);

}  // namespace quintet::check
