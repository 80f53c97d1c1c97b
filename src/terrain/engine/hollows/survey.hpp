#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "terrain/engine/drainage/tiling.hpp"
#include "terrain/engine/hollows/tile_survey.hpp"

namespace quintet::terrain {

/// Finds the hollows of a grid whose filled levels, and then directions, arrive a window at a time.
/// Each tile is surveyed alone, and the graph of the tiles' rims joins what they found. Sums run in
/// the order of the tiles, so no result depends on the windows or the threads.
class HollowSurvey {
 public:
  /// What it keeps of the tiles may take `memory` bytes.
  HollowSurvey(Shape shape, const RunoffRules& rules, const HollowFilter& filter,
               std::uint64_t memory);

  /// The first pass. Throws: LimitError.
  void add_levels(const FilledPart& part, const Control& control);

  /// The second pass. Throws: LimitError.
  void add_directions(const FlowPart& part, ProgressMeter& progress);

  /// Call it once all windows are in. By then it may take `memory` bytes in all.
  /// Throws: LimitError.
  Hollows finish(std::uint64_t memory) &&;

 private:
  SurveyRules rules_;
  Tiling tiling_;
  std::vector<TileHollows> tiles_;
  std::uint64_t memory_;
  std::atomic<std::uint64_t> bytes_ = 0;
};

}  // namespace quintet::terrain
