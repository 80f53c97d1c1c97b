#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/puzzle/reference.hpp"
#include "check/verdict.hpp"

namespace quintet::check {

struct SlideClaim {
  TileBoard board{};
  TileBoard goal{};
  std::int64_t answer = 0;
  std::string moves{};
  std::vector<std::int64_t> tiles{};
  bool optimal = false;
  std::optional<std::int64_t> lower_bound{};  ///< None where the answer is -1.
  std::optional<std::string> given_moves{};   ///< A player's own, which were played or shortened.
};

/// About half a second. That settles boards of up to 10 cells, and most of 12.
inline constexpr std::uint64_t kMostProofNodes = 60'000'000;

/// Replays the moves, or tests the invariant that forbids any. Then proves the lower bound as far
/// as a plain search of `most_nodes` boards can.
/// Throws: Fault.
Verdict check_slide(const SlideClaim& claim, std::uint64_t most_nodes = kMostProofNodes);

/// Replays a player's own moves, which are said to end at `reached`, and to have `solved` the
/// board. Throws: Fault.
Verdict check_play(const SlideClaim& claim, const TileBoard& reached, bool solved);

/// The goal called `last`, `first` or `snail`. Throws: Fault for any other name.
TileBoard named_goal(std::string_view name, int rows, int columns);

}  // namespace quintet::check
