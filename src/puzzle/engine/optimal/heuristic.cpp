#include "puzzle/engine/optimal/heuristic.hpp"

#include <bit>

namespace quintet::puzzle {
namespace {

std::vector<Slide> slides_by_edge(const Symmetry& symmetry) {
  const Shape shape = symmetry.source;
  std::vector<Slide> slides;
  for (int blank = 0; blank < shape.cells(); ++blank) {
    for (Move move = 0; move < kMoveCount; ++move) {
      const int from = shape.neighbor(blank, move);
      slides.push_back(from < 0 ? Slide() : Slide(symmetry(from), symmetry(blank)));
    }
  }
  return slides;
}

}  // namespace

Heuristic::Heuristic(const Tier& tier, const TableSource& table_for)
    : filter_(tier.views[0][0].pattern.shape, tier.filter_depth) {
  for (int view = 0; view < kViews; ++view) {
    for (const Part& part : tier.views[view]) {
      groups_.push_back({part, view, table_for(part.pattern), slides_by_edge(part.symmetry)});
    }
  }
  for (int number = 0; number < std::ssize(groups_); ++number) {
    const auto& [part, view, table, slides] = groups_[number];
    for (CellSet rest = part.homes; rest != 0; rest &= rest - 1) {
      const int home = std::countr_zero(rest);
      const int tile = std::popcount(part.pattern.homes & (only(part.symmetry(home)) - 1));
      probes_[home][view] = {table->index.get(), table->words.data(), slides.data(), number, tile};
    }
  }
}

}  // namespace quintet::puzzle
