#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace quintet::notation {

/// The water at some thousands of round levels, summed over cells that come in any order and in a
/// range that is not known beforehand. When the levels grow too many, they lose a decimal place.
class RoundStages {
 public:
  struct Stage {
    double level = 0;
    std::uint64_t cells = 0;
    double area = 0;
    double volume = 0;  ///< In units of area times those of height.
    double lowest_ground = INFINITY;
  };

  /// `fixed_levels` are kept however round the others become.
  explicit RoundStages(std::vector<double> fixed_levels = {});

  /// Adds a cell that is wet at any level from `arrival` up.
  void add(double arrival, double ground, double area);

  /// The fixed levels, and each round one at which the water takes in more cells, from low to high.
  [[nodiscard]] std::vector<Stage> stages() const;

  /// The round levels are multiples of this.
  [[nodiscard]] double step() const { return 1 / levels_per_unit_; }

 private:
  /// For each level, the cells that it is the first to wet.
  using Gains = std::unordered_map<double, Stage>;

  /// The lowest round or fixed level that is not below `arrival`.
  [[nodiscard]] double level_from(double arrival) const;
  void merge_into(Gains& gains, const Stage& gain) const;

  std::vector<double> fixed_levels_;
  double levels_per_unit_ = 1e4;
  Gains gains_;
};

}  // namespace quintet::notation
