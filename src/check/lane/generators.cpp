#include "check/lane/generators.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace quintet::check {
namespace {

/// Moves each `letter` towards index 0. Tokens keep up with the one ahead for a while, so that
/// room builds up and long journeys occur.
void advance_tokens(Random& random, std::string& lane, char letter) {
  const std::size_t longest_gap = std::size_t{1} << random.below(8);
  std::size_t first_open = 0;
  for (std::size_t cell = 0; cell < lane.size(); ++cell) {
    if (lane[cell] == 'X') continue;
    std::size_t stop = cell;
    if (lane[cell] == letter) {
      const std::size_t room = cell - first_open;
      stop =
          first_open + random.below((random.chance(0.1) ? room : std::min(room, longest_gap)) + 1);
      std::swap(lane[cell], lane[stop]);
    }
    first_open = stop + 1;
  }
}

}  // namespace

std::vector<std::string> all_lanes(std::size_t length) {
  if (length == 0) return {""};
  std::vector<std::string> lanes;
  for (const std::string& shorter : all_lanes(length - 1)) {
    for (const char letter : {'X', 'L', 'R'}) lanes.push_back(shorter + letter);
  }
  return lanes;
}

std::string random_lane(Random& random, std::size_t length, double empty, double turn) {
  std::string lane(length, 'X');
  bool rightward = random.chance(0.5);
  for (char& cell : lane) {
    if (random.chance(empty)) continue;
    rightward ^= random.chance(turn);
    cell = rightward ? 'R' : 'L';
  }
  return lane;
}

std::string random_reachable(Random& random, std::string start) {
  for (const char letter : {'L', 'R'}) {
    advance_tokens(random, start, letter);
    std::ranges::reverse(start);
  }
  return start;
}

LanePair reachable_lanes(Random& random, std::size_t length) {
  constexpr std::array kTurns{0.5, 0.1, 0.01, 0.0};
  const double empty = random.unit();
  const std::string start = random_lane(random, length, empty, kTurns[random.below(kTurns.size())]);
  std::string end = random_reachable(random, start);
  while (random.chance(0.5)) end = random_reachable(random, end);
  return {start, end};
}

LanePair nearly_reachable_lanes(Random& random, std::size_t length) {
  LanePair pair = reachable_lanes(random, length);
  std::string& lane = random.chance(0.5) ? pair.start : pair.end;
  const std::size_t cell = random.below(length);
  const std::size_t other = lane.find_first_not_of(lane[cell], cell);
  if (other != std::string::npos && random.chance(0.7)) {
    std::swap(lane[other - 1], lane[other]);
  } else {
    lane[cell] = "LRX"[random.below(3)];
  }
  return pair;
}

}  // namespace quintet::check
