#pragma once

#include <cstdint>
#include <string>

#include "common/picture/request.hpp"
#include "lane/engine/scene.hpp"

namespace quintet::picture {

/// The cells that a picture shows of a longer lane, unless the slowest tokens need more.
inline constexpr std::uint64_t kPicturedCells = 24;

/// A space-time diagram: cells run across, rounds run down, and each token leaves a line.
std::string draw(const lane::Traffic& traffic, const Request& request);

/// Both lanes, with each token joined to its partner up to the obstacle.
std::string draw(const lane::Impasse& impasse, const Request& request);

}  // namespace quintet::picture
