#include "puzzle/engine/tables/pattern_table.hpp"

#include <fmt/format.h>

#include <bit>
#include <string>
#include <utility>

#include "common/core/parallel.hpp"
#include "puzzle/engine/tables/pattern_bfs.hpp"

namespace quintet::puzzle {
namespace {

struct PatternState {
  CellSet occupied;
  Order order;
  int blank;
};

unsigned twos_digit(const PatternTable& table, const PatternState& state) {
  const PatternIndex& index = *table.index;
  const Word word = table.words.data()[index.word_of(state.occupied, state.blank, state.order)];
  return (word >> index.orders().bit_of(state.order)) & 1;
}

/// A state one move from `state` whose distance has the twos digit `digit`.
PatternState neighbor_with_digit(const PatternTable& table, const PatternState& state,
                                 CellSet region, unsigned digit) {
  for (; region != 0; region &= region - 1) {
    const int to = std::countr_zero(region);
    for (Move move = 0; move < kMoveCount; ++move) {
      const int from = table.pattern.shape.neighbor(to, move);
      if (from < 0 || (state.occupied & only(from)) == 0) continue;
      const Slide slide(from, to);
      const int tile = tile_at(state.order, std::popcount(state.occupied & (only(from) - 1)));
      const PatternState next{state.occupied ^ slide.ends,
                              reordered(state.order, tile, slide.jump(state.occupied)), from};
      if (twos_digit(table, next) == digit) return next;
    }
  }
  throw Error("a pattern table is inconsistent; clear the table cache");
}

}  // namespace

PatternTable::PatternTable(const Pattern& of, std::shared_ptr<const PatternIndex> indexed_by)
    : pattern(of), index(std::move(indexed_by)), words(index->words()) {}

void PatternTable::build(const Control& control) {
  const std::string task = fmt::format("building a {}x{} table of {} tiles", pattern.shape.columns,
                                       pattern.shape.rows, pattern.tiles());
  PatternBfs sweep(pattern, *index);
  with_threads(control, [&] {
    while (sweep.advance(((sweep.depth() + 1) & 2) != 0 ? words.data() : nullptr, control)) {
      if (control.on_progress) control.report({task, sweep.progress(), 2ULL * index->rows()});
    }
  });
}

int PatternTable::distance(CellSet occupied, Order order, int blank) const {
  const RegionFinder finder(pattern.shape);
  PatternState state{occupied, order, blank};
  const unsigned modulo_four =
      2 * twos_digit(*this, state) + pattern.distance_parity(occupied, dark_cells(pattern.shape));
  for (int walked = 0;; ++walked) {
    const CellSet region = finder.region_of(state.blank, state.occupied);
    if (state.occupied == pattern.homes && state.order == kHomeOrder &&
        region == pattern.blank_region) {
      return walked;
    }
    state = neighbor_with_digit(*this, state, region, ((modulo_four - walked - 1) >> 1) & 1);
  }
}

}  // namespace quintet::puzzle
