#pragma once

#include <cmath>
#include <optional>

#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// How much work the fast solver does, in seconds of a present-day core.
struct FastBudget {
  std::optional<double> effort{};  ///< By default, as much as suits the board.
  double most_seconds = INFINITY;
};

/// What `solve_fast` and its variants all call. Throws: as `solve_with_effort`.
Solution solve_fast_on(const Board& board, const Board& goal, const FastBudget& budget,
                       const Control& control);

/// As `solve_fast`, but with no more work than a present-day core does in about `seconds`. The
/// clock is never read, so the moves depend on the arguments alone. With 0 it does not search.
/// Only a search can be cancelled: placing the tiles one by one runs to its end.
/// Throws: InputError if the shapes differ. Cancelled.
Solution solve_fast_within(const Board& board, const Board& goal, double seconds,
                           const Control& control = {.threads = 1});

/// Solves the instances side by side as `solve_fast_on` does, and calls
/// `on_solution(index, solution)` in order, one call at a time. Their `seconds` add up to the wall
/// time of solving.
/// Throws: InputError if some shapes differ. Cancelled. Whatever `on_solution` throws.
void solve_fast_batch(std::span<const Instance> instances, const FastBudget& budget,
                      const std::function<void(std::size_t, Solution)>& on_solution,
                      const Control& control);

}  // namespace quintet::puzzle
