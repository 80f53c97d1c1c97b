#pragma once

#include <cstdint>
#include <optional>

#include "puzzle/engine/shape.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// Whether a board is small enough for the wide beam, and wide enough to gain by it.
bool suits_wide_beam(Shape shape);

/// How far `improve` has come.
struct Attempts {
  int made = 0;
  std::optional<Path> best{};  ///< The first of the shortest, on the user's board.
};

struct Aim {
  double work;               ///< In boards expanded, for all attempts, earlier ones included.
  std::int64_t lower_bound;  ///< A solution this short ends the attempts.
};

/// Goes on with a fixed series of ever wider beam searches, forwards and backwards in turn, as far
/// as `aim` allows. The series depends on the instance alone, so more work never gives a longer
/// solution, and neither threads nor pauses change it. Adds the boards it expanded to `nodes`.
/// Requires: the board is solvable, and suits the wide beam.
/// Throws: Cancelled, and `attempts` is then as some finished attempt left it.
void improve(const Instance& instance, Aim aim, const Control& control, Attempts& attempts,
             std::uint64_t& nodes);

}  // namespace quintet::puzzle
