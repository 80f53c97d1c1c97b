#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "puzzle/engine/shape.hpp"

namespace quintet::puzzle {

/// An automaton that refuses a string of moves when a shorter one, or one as long that comes
/// earlier in move order, has the same effect (Taylor and Korf, 1993). So it never refuses the
/// first of the shortest solutions. Its states know where the blank is, and it refuses moves off
/// the board too.
class MoveFilter {
 public:
  /// From the high bits down: the state's index, the blank's cell, and the edge that it came by.
  using State = std::uint32_t;
  static constexpr State kRefused = 0;
  static constexpr int kBlankShift = 7;

  /// Knows the strings of up to `depth` moves. Requires: at most kMaxTableCells cells.
  /// Cost: exponential in `depth`.
  MoveFilter(Shape shape, int depth);

  [[nodiscard]] State start(int blank) const { return starts_[blank]; }

  [[nodiscard]] State after(State state, Move move) const {
    return after_last_first(state)[kMoveCount - 1 - move];
  }

  /// The state after each move, in the order in which a stack takes them.
  [[nodiscard]] const std::array<State, kMoveCount>& after_last_first(State state) const {
    return next_[state >> kIndexShift];
  }

  static constexpr unsigned blank_of(State state) { return (state >> kBlankShift) & 31; }

  /// The cell that the blank left, times kMoveCount, plus its move.
  static constexpr unsigned edge_of(State state) { return state & ((1 << kBlankShift) - 1); }

 private:
  static constexpr int kIndexShift = kBlankShift + 5;

  std::vector<State> starts_;
  std::vector<std::array<State, kMoveCount>> next_;
};

}  // namespace quintet::puzzle
