#pragma once

// Checks of what `swap` claims. Lanes here hold only the capitals L, R and X.

#include <cstdint>
#include <string_view>
#include <vector>

#include "check/lane/reference.hpp"
#include "check/verdict.hpp"

namespace quintet::check {

/// The witness of the answer `true`.
struct LanePlan {
  struct Journey {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
  };
  std::vector<Journey> journeys{};
  __uint128_t moves = 0;
  std::uint64_t rounds = 0;
};

/// Carries out the plan, counts its moves, and proves that its rounds are the fewest.
/// Throws: Fault.
Verdict check_lane_plan(std::string_view start, std::string_view end, const LanePlan& plan);

/// Confirms that `obstacle` is real and the first.
/// Throws: Fault.
Verdict check_lane_obstacle(std::string_view start, std::string_view end,
                            const LaneObstacle& obstacle);

/// Whether every token can be home after `rounds` rounds, however many moves that takes.
/// Requires: `can_transform(start, end)`.
/// Cost: O(cells log cells).
bool rounds_suffice(std::string_view start, std::string_view end, std::uint64_t rounds);

}  // namespace quintet::check
