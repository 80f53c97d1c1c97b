#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzle/engine/tables/huge_array.hpp"
#include "puzzle/engine/tables/pattern.hpp"
#include "puzzle/engine/tables/pattern_index.hpp"
#include "quintet/control.hpp"

namespace quintet::puzzle {

/// A breadth-first search from a pattern's goal over all its states, a row of bits at a time.
///
/// Each move changes the colour, as on a chessboard, of one occupied cell. So a level reads only
/// rows of one parity and writes only rows of the other, and needs neither a frontier nor locks.
class PatternBfs {
 public:
  /// `index` must outlive this. Throws: std::bad_alloc.
  PatternBfs(const Pattern& pattern, const PatternIndex& index);

  /// Reaches the states one move further, and sets their bits in `marks` unless that is null.
  /// Returns false if there were none. Runs in the caller's task arena.
  /// Throws: Cancelled.
  bool advance(Word* marks, const Control& control);

  [[nodiscard]] int depth() const { return depth_; }

  /// A bit for each state within `depth()` moves of the goal.
  [[nodiscard]] std::span<const Word> reached() const { return reached_.span(); }

  /// Roughly how far the search has come, out of twice the number of the index's rows.
  [[nodiscard]] std::uint64_t progress() const;

 private:
  /// What a jump does to one word: where it goes, and how its bits are shuffled.
  struct WordMove {
    std::uint16_t word;
    std::uint16_t shuffle;
  };
  using Shuffle = std::array<std::array<Word, 256>, 3>;

  struct RowState {
    std::int16_t grew_at = -1;
    bool full = false;
  };

  /// A tile's slide into some cell, from the cell beside it.
  struct Arrival {
    Slide slide;
    int to;
  };

  void tabulate_shuffles();
  void tabulate_word_moves();
  void advance_placement(CellSet occupied, std::span<Word> scratch, Word* marks);
  void gather(const Word* source, int place, int new_place, std::span<Word> into) const;
  void merge(unsigned row, std::span<Word> gathered, Word* marks);

  const PatternIndex& index_;
  HugeArray<Word> reached_;
  std::vector<RowState> rows_;
  std::array<std::vector<CellSet>, 2> placements_by_parity_;
  std::vector<std::vector<Arrival>> arrivals_;                      ///< By cell.
  std::vector<Shuffle> shuffles_;                                   ///< By two places.
  std::array<std::array<std::vector<WordMove>, 8>, 8> word_moves_;  ///< By two places.
  int depth_ = 0;
};

}  // namespace quintet::puzzle
