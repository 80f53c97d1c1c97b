#pragma once

#include <string_view>
#include <vector>

#include "quintet/puzzle.hpp"

namespace quintet::bench {

struct Cases {
  std::vector<puzzle::Instance> instances;
  std::vector<int> lengths;  ///< As published; empty for generated boards.
};

/// Whether $QUINTET_TEST_DATA is set. If not, says that `what` is left out.
bool has_published_cases(std::string_view what);

/// The boards with these numbers, or all, from a file such as "korf100".
Cases published_cases(std::string_view name, const std::vector<int>& numbers = {});

/// The first `count` of DeepCubeA's test boards with this side. Above 5×5, their lengths are not
/// the least.
Cases deepcubea_cases(int side, std::size_t count);

Cases random_cases(int rows, int columns, int count);

/// Ends the run unless `solution` replays to the goal.
void require_replay(const puzzle::Instance& instance, const puzzle::Solution& solution);

/// Ends the run unless `solution` is optimal, replays to the goal, and has the published length.
void require_right(const Cases& cases, std::size_t index, const puzzle::Solution& solution);

}  // namespace quintet::bench
