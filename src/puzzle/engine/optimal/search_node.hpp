#pragma once

#include <array>
#include <cstdint>

#include "puzzle/engine/optimal/heuristic.hpp"

namespace quintet::puzzle {

inline constexpr int kMaxGroups = kMaxViews * kMaxParts;
inline constexpr unsigned kTrailMoves = 32;

/// A board as the search with tables sees it.
struct alignas(64) SearchNode {
  std::array<GroupState, kMaxGroups> groups;
  std::array<std::uint8_t, kMaxTableCells> homes;  ///< Of each cell's tile; stale at the blank.
  std::uint64_t trail;  ///< The first moves that led here, two bits each.
  MoveFilter::State state;
  std::uint16_t depth;
  std::array<std::int8_t, kMaxViews> spare;  ///< How many more times each view's sum may rise.
};

/// A move's effect on one view, where it concerns only the moved tile's table. It is worked out in
/// three steps, so that a caller can overlap their waits for memory.
struct Lookup {
  /// Makes the move that leads to the filter's state `next`.
  void prepare(const Heuristic& heuristic, const SearchNode& parent, MoveFilter::State next,
               unsigned view) {
    const Probe& probe = heuristic.probe(view, parent.homes[MoveFilter::blank_of(next)]);
    prepare(probe, parent.groups[probe.group], next);
    spare = parent.spare[view];
  }

  /// The same for any group, whose `spare` counts from 0.
  void prepare(const Probe& probe, const GroupState& before, MoveFilter::State next) {
    const PatternIndex& index = *probe.index;
    const Slide& slide = probe.slides[MoveFilter::edge_of(next)];
    const GroupState after{before.occupied ^ slide.ends,
                           reordered(before.order, probe.tile, slide.jump(before.occupied))};
    *this = {.regions = &index.regions_of(after.occupied),
             .word = probe.words + index.orders().word_of(after.order),
             .state = after,
             .row_words = static_cast<std::uint16_t>(index.row_words()),
             .blank = slide.from,
             .bit = static_cast<std::uint8_t>(index.orders().bit_of(after.order)),
             .group = static_cast<std::uint16_t>(probe.group),
             .spare = 0};
    __builtin_prefetch(regions);
  }

  void request() {
    word += std::size_t{regions->row_of(blank)} * row_words;
    __builtin_prefetch(word);
  }

  /// Returns whether the view still leaves a way to the goal.
  bool receive() {
    const CellSet digit_if_risen = (state.occupied + only(kPhaseShift)) >> (kPhaseShift + 1);
    const CellSet fell = ((*word >> bit) ^ digit_if_risen) & 1;
    state.occupied += (1 + 2 * fell) << kPhaseShift;
    spare = static_cast<std::int8_t>(spare - 1 + static_cast<int>(fell));
    return spare >= 0;
  }

  const PatternIndex::Regions* regions;
  const Word* word;  ///< In row 0, until `request` has found the row.
  GroupState state;
  std::uint16_t row_words;
  std::uint8_t blank;
  std::uint8_t bit;
  std::uint16_t group;
  std::int8_t spare;
};

/// A node in the making.
struct SearchChild {
  /// Requires: every look-up has been received, and `node` is not the parent.
  void write_to(SearchNode& node, unsigned views) const {
    const unsigned edge = MoveFilter::edge_of(state);
    node = *parent;
    node.homes[edge / kMoveCount] = parent->homes[MoveFilter::blank_of(state)];
    if (node.depth < kTrailMoves)
      node.trail |= std::uint64_t{edge % kMoveCount} << (2 * node.depth);
    node.state = state;
    ++node.depth;
    for (unsigned view = 0; view < views; ++view) {
      node.groups[lookups[view].group] = lookups[view].state;
      node.spare[view] = lookups[view].spare;
    }
  }

  const SearchNode* parent;
  MoveFilter::State state;
  std::array<Lookup, kMaxViews> lookups;
};

}  // namespace quintet::puzzle
