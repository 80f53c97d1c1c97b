#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "check/random.hpp"

namespace quintet::check {

struct LanePair {
  std::string start;
  std::string end;
};

/// All 3^length lanes.
std::vector<std::string> all_lanes(std::size_t length);

/// Each cell is empty with probability `empty`, and each token is the other letter than the one
/// before it with probability `turn`. Rare turns make long convoys.
std::string random_lane(Random& random, std::size_t length, double empty, double turn = 0.5);

/// `start` after each token has gone a random part of the way that is open to it.
std::string random_reachable(Random& random, std::string start);

/// A reachable pair, of a random density and length of convoys.
LanePair reachable_lanes(Random& random, std::size_t length);

/// A reachable pair with one letter changed or two cells exchanged. Most have one late obstacle.
/// Requires: `length` > 0.
LanePair nearly_reachable_lanes(Random& random, std::size_t length);

}  // namespace quintet::check
