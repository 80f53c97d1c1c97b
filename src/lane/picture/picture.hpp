#pragma once

#include <cstdint>
#include <string>

#include "lane/engine/scene.hpp"

namespace quintet::picture {

/// The cells that a picture shows of a longer lane, unless the slowest tokens need more.
inline constexpr std::uint64_t kPicturedCells = 56;

/// A space-time diagram as SVG: cells run across, rounds run down, and each token leaves a line.
std::string draw(const lane::Traffic& traffic);

/// Both lanes as SVG, with each token joined to its partner up to the obstacle.
std::string draw(const lane::Impasse& impasse);

}  // namespace quintet::picture
