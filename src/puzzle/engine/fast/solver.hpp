#pragma once

#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// As `solve_fast`, but with no more work than a present-day core does in about `seconds`. The
/// clock is never read, so the moves depend on the arguments alone. With 0 it does not search.
/// Only a search can be cancelled: placing the tiles one by one runs to its end.
/// Throws: InputError if the shapes differ. Cancelled.
Solution solve_fast_within(const Board& board, const Board& goal, double seconds,
                           const Control& control = {.threads = 1});

/// Solves the instances side by side as `solve_fast_within` does, and calls
/// `on_solution(index, solution)` in order, one call at a time. Their `seconds` add up to the wall
/// time of solving.
/// Throws: InputError if some shapes differ. Cancelled. Whatever `on_solution` throws.
void solve_fast_batch(std::span<const Instance> instances, double seconds,
                      const std::function<void(std::size_t, Solution)>& on_solution,
                      const Control& control);

}  // namespace quintet::puzzle
