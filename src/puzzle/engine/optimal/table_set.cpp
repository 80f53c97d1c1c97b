#include "puzzle/engine/optimal/table_set.hpp"

#include <algorithm>
#include <array>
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

Probe Group::probe(int home, int number) const {
  const int tile = std::popcount(part.pattern.homes & (only(part.symmetry(home)) - 1));
  return {table->index.get(), table->words.data(), slides.data(), number, tile};
}

GroupStart Group::locate(const Position& position) const {
  std::array<int, kMaxPatternTiles> cell_of{};
  GroupState state{0, kHomeOrder};
  for (int cell = 0; cell < position.shape.cells(); ++cell) {
    if ((part.homes & only(position.homes[cell])) == 0) continue;
    cell_of[probe(position.homes[cell], 0).tile] = part.symmetry(cell);
    state.occupied |= only(part.symmetry(cell));
  }
  for (int tile = 0; tile < part.pattern.tiles(); ++tile) {
    const int place = std::popcount(state.occupied & (only(cell_of[tile]) - 1));
    state.order ^= static_cast<Order>(tile ^ place) << (4 * tile);
  }
  const int distance = table->distance(state.occupied, state.order, part.symmetry(position.blank));
  state.occupied |= static_cast<CellSet>(distance) << kPhaseShift;
  return {state, distance};
}

TableSet::TableSet(const Tier& tier, const TableSource& table_for)
    : filter_(tier.views[0][0].pattern.shape, tier.filter_depth) {
  for (const View& view : tier.views) {
    std::vector<int>& numbers = views_.emplace_back();
    for (const Part& part : view) {
      const auto known = std::ranges::find(groups_, part.homes,
                                           [](const Group& group) { return group.part.homes; });
      numbers.push_back(static_cast<int>(known - groups_.begin()));
      if (known != groups_.end()) continue;
      groups_.push_back({part, table_for(part.pattern), slides_by_edge(part.symmetry)});
    }
  }
}

}  // namespace quintet::puzzle
