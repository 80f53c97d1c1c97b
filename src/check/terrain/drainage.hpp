#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "check/terrain/reference.hpp"
#include "check/verdict.hpp"

namespace quintet::check {

/// The distances from a cell to its neighbours on the ground.
struct Spacing {
  double east = 1;
  double south = 1;
  double skew = 0;  ///< The cosine of the angle between the two.
};

/// A stream from a source or a confluence down to the next confluence, or its end.
struct PlainLink {
  std::vector<std::size_t> cells;  ///< Its own, and then the first of the link downstream.
  std::size_t last = 0;            ///< Its own last cell.
  std::size_t downstream = 0;      ///< That link's position in the list, from 1, or 0.
  double length = 0;
};

/// The ways that a grid of ESRI's D8 codes describes. 0 is where a way ends, and 255 is no data.
class Ways {
 public:
  /// Throws: Fault if there is a loop or an unknown code.
  Ways(std::size_t rows, std::size_t columns, std::vector<std::uint8_t> codes);

  /// Checks the rules of `drain` against the raw heights, with one spacing for each row.
  /// Throws: Fault.
  [[nodiscard]] Verdict check_rules(const Terrain<long double>& terrain,
                                    const std::vector<Spacing>& spacings, Drains drains,
                                    const std::vector<std::size_t>& sinks = {}) const;

  /// The sum of the weights that drain through each cell, or 0 where there is no data.
  [[nodiscard]] std::vector<long double> accumulation(std::vector<long double> weights) const;

  /// The first of `gauges` on each cell's way, counted from 1, or 0. With no gauges, the cells
  /// where ways end stand in for them.
  [[nodiscard]] std::vector<long double> watersheds(std::vector<std::size_t> gauges) const;

  [[nodiscard]] std::vector<long double> strahler_orders(const std::vector<bool>& streams) const;

  /// The links, in the reading order of their first cells. There is one spacing for each row.
  [[nodiscard]] std::vector<PlainLink> links(const std::vector<bool>& streams,
                                             const std::vector<Spacing>& spacings) const;

  /// Each cell's height above the first stream cell on its way, or NaN.
  [[nodiscard]] std::vector<long double> heights_above(const std::vector<bool>& streams,
                                                       const Terrain<long double>& terrain) const;

  /// Whether `cell` is within `radius` of `centre`, and no other such cell has a greater count.
  [[nodiscard]] bool is_best_within(std::size_t cell, std::size_t centre, double radius,
                                    Spacing spacing, const std::vector<long double>& counts) const;

 private:
  /// Returns `cell` itself for a step off the grid.
  [[nodiscard]] std::size_t neighbor(std::size_t cell, std::size_t direction) const;
  [[noreturn]] void fail(std::size_t cell, const char* fault) const;
  bool check_slope(std::size_t cell, const std::vector<long double>& levels, Spacing spacing) const;
  void check_low_ground(const std::vector<long double>& heights,
                        const std::vector<long double>& levels) const;

  std::size_t rows_;
  std::size_t columns_;
  std::vector<std::uint8_t> codes_;
  std::vector<std::size_t> next_;   ///< A cell where a way ends points at itself.
  std::vector<std::size_t> order_;  ///< Each cell with data comes before the one it drains to.
};

}  // namespace quintet::check
