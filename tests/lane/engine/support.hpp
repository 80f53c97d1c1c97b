#pragma once

#include <optional>
#include <string_view>

#include "check/lane/witness.hpp"
#include "check/random.hpp"
#include "quintet/lane.hpp"

namespace quintet::test {

inline std::optional<check::LaneObstacle> as_claim(const std::optional<lane::Obstacle>& obstacle) {
  if (!obstacle) return std::nullopt;
  constexpr const char* kKinds[] = {"order", "direction", "count"};
  return check::LaneObstacle{kKinds[static_cast<int>(obstacle->kind)], obstacle->start,
                             obstacle->end};
}

/// All that the engine says of a reachable pair.
inline check::LanePlan claimed_plan(std::string_view start, std::string_view end) {
  const lane::Effort effort = lane::measure(start, end);
  check::LanePlan claim{{}, effort.moves, effort.rounds};
  for (const auto [from, to] : lane::plan(start, end)) claim.journeys.push_back({from, to});
  return claim;
}

/// `text` as a stream of pieces of random sizes.
inline lane::Letters in_pieces(std::string_view text, std::uint64_t seed) {
  return lane::Letters([text, random = check::Random(seed)]() mutable {
    const std::string_view piece = text.substr(0, random.between(1, 300));
    text.remove_prefix(piece.size());
    return piece;
  });
}

/// The message of the InputError that `work` throws.
template <class Work>
std::string refusal(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace quintet::test
