#pragma once

#include <string>
#include <string_view>

#include "lane/engine/scene.hpp"

namespace quintet::notation {

/// The cells that fit on one line of an explanation.
inline constexpr std::uint64_t kExplainedCells = 64;

/// The tokens paired with their partners, and then the lane round by round.
std::string explain(const lane::Traffic& traffic);

/// Both lanes, with the obstacle pointed at.
std::string explain(const lane::Impasse& impasse);

// Pictures use the same words.

/// "4 tokens make 9 moves in 3 rounds".
std::string summary_of(const lane::Traffic& traffic);

/// Which cells are shown, or nothing if all are.
std::string scope_of(const lane::Traffic& traffic);

/// Why the obstacle is one, in a sentence.
std::string summary_of(const lane::Impasse& impasse);

/// "order", "direction" or "count".
std::string_view name_of(lane::Obstacle::Kind kind);

}  // namespace quintet::notation
