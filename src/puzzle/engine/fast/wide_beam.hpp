#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "puzzle/engine/fast/appraisal.hpp"
#include "quintet/control.hpp"

namespace quintet::puzzle::fast {

struct WideBeamPlan {
  std::size_t width;
  std::int64_t most_moves;  ///< Longer solutions are of no use.
  std::uint64_t seed = 0;   ///< Other than 0, it blurs the scores, for another way.
};

/// Beam search straight to the goal, for boards so small that each state can hold a whole one.
/// Gives the first solution that it meets, if any, and adds the boards it expanded to `nodes`.
/// Throws: Cancelled.
/// Cost: O(width) time for each move, and about 2 × cells + 100 bytes + half a byte for each move
/// for each unit of width.
std::optional<Path> wide_beam_search(const Position& position, const Appraisal& appraisal,
                                     const WideBeamPlan& plan, const Control& control,
                                     std::uint64_t& nodes);

}  // namespace quintet::puzzle::fast
