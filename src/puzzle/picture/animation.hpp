#pragma once

#include <string>

#include "quintet/puzzle.hpp"

namespace quintet::picture {

/// An SVG that plays the solution in a loop, or shows an unsolvable board beside its goal. Where
/// tiles are too many to follow, it plays a map of how far they are from their places.
std::string draw_slide(const puzzle::Board& board, const puzzle::Board& goal,
                       const puzzle::Solution& solution);

}  // namespace quintet::picture
