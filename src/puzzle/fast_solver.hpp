#pragma once

#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// As `solve_fast`, but with no more work than a present-day core does in about `seconds`. The
/// clock is never read, so the moves depend on the arguments alone. With 0 it does not search.
/// Throws: InputError if the shapes differ.
Solution solve_fast_within(const Board& board, const Board& goal, double seconds);

}  // namespace quintet::puzzle
