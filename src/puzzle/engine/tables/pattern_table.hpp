#pragma once

#include <memory>

#include "puzzle/engine/tables/huge_array.hpp"
#include "puzzle/engine/tables/pattern.hpp"
#include "puzzle/engine/tables/pattern_index.hpp"
#include "quintet/control.hpp"

namespace quintet::puzzle {

/// How many moves of its own tiles each state of a pattern needs, at one bit a state.
///
/// A move changes that distance by exactly one. The bit is the distance's twos digit, which tells a
/// search that knows the old distance whether it rose or fell (Clausecker and Reinefeld, 2019).
struct PatternTable {
  /// All zero, until it is built or read. Throws: std::bad_alloc.
  PatternTable(const Pattern& of, std::shared_ptr<const PatternIndex> indexed_by);

  /// Uses as much memory again while it runs. Throws: Cancelled, std::bad_alloc.
  void build(const Control& control);

  /// The whole distance, found by walking down to the goal.
  /// Requires: the state is that of a solvable board.
  [[nodiscard]] int distance(CellSet occupied, Order order, int blank) const;

  Pattern pattern;
  std::shared_ptr<const PatternIndex> index;
  HugeArray<Word> words;
};

}  // namespace quintet::puzzle
