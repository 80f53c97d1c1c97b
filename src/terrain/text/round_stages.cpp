#include "terrain/text/round_stages.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quintet::notation {

RoundStages::RoundStages(std::vector<double> fixed_levels)
    : fixed_levels_(std::move(fixed_levels)) {
  std::ranges::sort(fixed_levels_);
  for (const double level : fixed_levels_) gains_[level].level = level;
}

double RoundStages::level_from(double arrival) const {
  // The product may be rounded either way, so the level below is tried as well.
  const double count = std::ceil(arrival * levels_per_unit_);
  double round = (count - 1) / levels_per_unit_;
  if (round < arrival) round = std::max(arrival, count / levels_per_unit_);
  if (!std::isfinite(round)) round = arrival;
  const auto fixed = std::ranges::lower_bound(fixed_levels_, arrival);
  return fixed == fixed_levels_.end() ? round : std::min(round, *fixed);
}

void RoundStages::merge_into(Gains& gains, const Stage& gain) const {
  const double level = level_from(gain.level);
  Stage& sum = gains[level];
  sum = {level, sum.cells + gain.cells, sum.area + gain.area,
         sum.volume + gain.volume + gain.area * (level - gain.level),
         std::min(sum.lowest_ground, gain.lowest_ground)};
}

void RoundStages::add(double arrival, double ground, double area) {
  constexpr std::size_t kMostRoundLevels = 4000;
  if (arrival == INFINITY) return;
  arrival = std::max(arrival, -1e300);
  merge_into(gains_, {arrival, 1, area, area * (arrival - ground), ground});
  while (gains_.size() > kMostRoundLevels + fixed_levels_.size()) {
    levels_per_unit_ /= 10;
    Gains fewer;
    for (const auto& [level, gain] : gains_) merge_into(fewer, gain);
    gains_ = std::move(fewer);
  }
}

std::vector<RoundStages::Stage> RoundStages::stages() const {
  std::vector<Stage> stages;
  stages.reserve(gains_.size());
  for (const auto& [level, gain] : gains_) stages.push_back(gain);
  std::ranges::sort(stages, {}, &Stage::level);
  Stage sum;
  for (Stage& stage : stages) {
    stage = sum = {stage.level, sum.cells + stage.cells, sum.area + stage.area,
                   sum.volume + sum.area * (stage.level - sum.level) + stage.volume,
                   std::min(sum.lowest_ground, stage.lowest_ground)};
  }
  return stages;
}

}  // namespace quintet::notation
