#pragma once

// Plain solvers for `swap`. Lanes here hold only the capitals L, R and X, and are equally long.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quintet::check {

/// The usual solution: two pointers that skip each `X` and compare the tokens they find.
bool can_transform(std::string_view start, std::string_view end);

/// Where the tokens of `lane` stand, from the left.
std::vector<std::uint64_t> token_positions(std::string_view lane);

struct LaneObstacle {
  std::string kind;  ///< "order", "direction" or "count".
  std::optional<std::uint64_t> start;
  std::optional<std::uint64_t> end;

  bool operator==(const LaneObstacle&) const = default;
};

/// The first token that fails when the tokens are paired from the left.
std::optional<LaneObstacle> first_obstacle(std::string_view start, std::string_view end);

/// The fewest rounds, found by making every step as early as it can be made.
/// Requires: `can_transform(start, end)`.
/// Cost: O(cells + moves).
std::uint64_t rounds_step_by_step(std::string_view start, std::string_view end);

}  // namespace quintet::check
