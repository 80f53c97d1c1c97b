#pragma once

// Drainage in steps that can run on different machines. Each result takes three:
//
//   1. Summarize each chunk, which gives O(rims of its tiles) plain bytes.
//   2. Join all summaries, which gives each chunk's border, in the same order.
//   3. Finish each chunk with its border.
//
// A chunk begins on a multiple of `tile_side()`, and ends on one or at the grid's edge. The results
// are then those of terrain/drain.hpp, bit for bit. Arrays cover the chunk, with no gaps.
//
// Each function throws InputError if a chunk is misplaced, an array has the wrong size, or bytes
// are damaged or another chunk's. A join also throws it unless its summaries cover the grid once.

#include <cstdint>
#include <span>
#include <vector>

#include "quintet/terrain/tiles.hpp"
#include "terrain/engine/drainage/parts.hpp"

namespace quintet::terrain {

/// Fills `states` with directions that only `finish_directions` can read.
Summary summarize_directions(const FilledPart& chunk, std::span<std::uint8_t> states,
                             const Control& control = {});
std::vector<Border> join_directions(std::span<const Summary> summaries,
                                    const Control& control = {});
/// Turns `states` into ESRI's codes, in place.
void finish_directions(Shape whole, const Window& chunk, const Border& border,
                       std::span<std::uint8_t> states, const Control& control = {});

Summary summarize_counts(const FlowPart& chunk, const Control& control = {});
std::vector<Border> join_counts(std::span<const Summary> summaries);
void finish_counts(const FlowPart& chunk, const Border& border, std::span<std::uint64_t> counts,
                   const Control& control = {});

Summary summarize_weights(const FlowPart& chunk, std::span<const double> weights,
                          const Control& control = {});
std::vector<Border> join_weights(std::span<const Summary> summaries);
/// Replaces each weight by its sum.
void finish_weights(const FlowPart& chunk, const Border& border, std::span<double> weights,
                    const Control& control = {});

/// Every chunk gets all `gauges`, which count from the whole grid's corner. There may be none.
Summary summarize_watersheds(const FlowPart& chunk, std::span<const Cell> gauges,
                             const Control& control = {});
std::vector<Border> join_watersheds(std::span<const Summary> summaries);
void finish_watersheds(const FlowPart& chunk, const Border& border, std::span<std::uint32_t> labels,
                       const Control& control = {});

}  // namespace quintet::terrain
