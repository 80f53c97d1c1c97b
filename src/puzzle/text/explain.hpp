#pragma once

#include <string>

#include "quintet/puzzle.hpp"

namespace quintet::notation {

/// The moves and the boards step by step, or why there is no solution: whole lines of at most 80
/// columns. A long solution or a large board is shortened.
std::string explain_slide(const puzzle::Board& board, const puzzle::Board& goal,
                          const puzzle::Solution& solution);

/// The same for a player's own moves, which need not reach `goal`.
std::string explain_play(const puzzle::Board& board, const puzzle::Board& goal,
                         const puzzle::Solution& record);

/// What is known of the solution's length, as a sentence. Requires: it is solvable.
std::string describe_minimum(const puzzle::Solution& solution);

/// The fact that keeps `board` from `goal`, as a sentence. Requires: it is unsolvable.
std::string describe_obstacle(const puzzle::Board& board, const puzzle::Board& goal);

}  // namespace quintet::notation
