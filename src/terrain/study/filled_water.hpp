#pragma once

#include "quintet/terrain/grid.hpp"
#include "terrain/engine/orderless_sum.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

/// Measures the water that `fill` adds. It takes the result a window at a time, in any order.
class FilledWater {
 public:
  FilledWater(GroundSizes ground, notation::Units units)
      : ground_(std::move(ground)), units_(units) {}

  void add(terrain::Cell origin, const terrain::GridView& heights, const terrain::GridView& levels);

  [[nodiscard]] const GroundSizes& ground() const { return ground_; }
  [[nodiscard]] std::uint64_t cells() const { return cells_; }
  [[nodiscard]] double area() const { return static_cast<double>(area_.value()); }
  [[nodiscard]] double volume() const;

 private:
  GroundSizes ground_;
  notation::Units units_;
  std::uint64_t cells_ = 0;
  terrain::OrderlessSum area_;
  terrain::OrderlessSum volume_;
};

}  // namespace quintet::study
