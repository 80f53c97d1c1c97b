#pragma once

// What the command and Python make of slide's time limit, which is in seconds, with 0 for none.

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>

#include "puzzle/engine/fast/solver.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::notation {

inline constexpr double kSlideTimeLimit = 60;

/// The limit where the user gives none. An effort says itself how long to go on.
inline double default_time_limit(bool has_effort) { return has_effort ? 0 : kSlideTimeLimit; }

/// The fast solver's effort is planned, not timed, so half the limit is left for a slower machine.
inline puzzle::FastBudget fast_budget(std::optional<double> effort, double limit) {
  return {effort, limit == 0 ? INFINITY : limit / 2};
}

/// What is known when a search has stopped early.
inline std::string bounds_text(const puzzle::Solution& solution) {
  return fmt::format("the proven lower bound is {} moves, and the best solution found has {}",
                     solution.lower_bound, solution.length());
}

inline std::string time_limit_text(double limit, const puzzle::Solution& solution) {
  return fmt::format("the time limit of {} s ended the search: {}", limit, bounds_text(solution));
}

}  // namespace quintet::notation
