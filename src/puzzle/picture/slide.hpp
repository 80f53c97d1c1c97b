#pragma once

#include <string>

#include "common/picture/request.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::picture {

/// The solution as a strip of boards, or as a page that plays it. An unsolvable board stands beside
/// its goal. Where tiles are too many to follow, a board is a map of how far they are from home.
std::string draw_slide(const puzzle::Board& board, const puzzle::Board& goal,
                       const puzzle::Solution& solution, const Request& request);

}  // namespace quintet::picture
