#include <algorithm>
#include <array>
#include <bit>

#include "puzzle/engine/optimal/block_search.hpp"

namespace quintet::puzzle {
namespace {

class PatternSearch final : public Search {
 public:
  PatternSearch(const Position& position, const Heuristic& heuristic) : heuristic_(heuristic) {
    std::ranges::copy(position.homes, root_.homes.begin());
    root_.state = heuristic.filter().start(position.blank);
    for (int number = 0; number < std::ssize(heuristic.groups()); ++number) {
      place_group(position, number);
    }
  }

  [[nodiscard]] std::unique_ptr<Search> clone() const override {
    return std::make_unique<PatternSearch>(*this);
  }

  [[nodiscard]] int estimate() const override { return std::ranges::max(sums_); }

  unsigned viable_moves(const Path& prefix, int length) override {
    const SearchNode parent = follow(prefix, length);
    unsigned viable = 0;
    for (Move move = 0; move < kMoveCount; ++move) {
      if (SearchNode node = parent; try_move(node, move)) viable |= 1U << move;
    }
    return viable;
  }

  std::optional<Path> complete(const Path& prefix, int length, const Stop& stop,
                               std::uint64_t& nodes) override {
    // A node remembers only its first moves. The rest are found by searching again from there,
    // which costs little so deep in the tree.
    Path path = prefix;
    while (std::ssize(path) < length) {
      const unsigned depth = length - static_cast<unsigned>(path.size());
      const auto trail = block_search_(heuristic_, follow(path, length), depth, stop, nodes);
      if (!trail) return std::nullopt;
      for (unsigned step = 0; step < std::min(depth, kTrailMoves); ++step) {
        path.push_back((*trail >> (2 * step)) % kMoveCount);
      }
    }
    return path;
  }

 private:
  void place_group(const Position& position, int number) {
    const auto& [part, view, table, slides] = heuristic_.groups()[number];
    std::array<int, kMaxPatternTiles> cell_of{};
    GroupState state{0, kHomeOrder};
    for (int cell = 0; cell < position.shape.cells(); ++cell) {
      if ((part.homes & only(position.homes[cell])) == 0) continue;
      cell_of[heuristic_.probe(view, position.homes[cell]).tile] = part.symmetry(cell);
      state.occupied |= only(part.symmetry(cell));
    }
    for (int tile = 0; tile < part.pattern.tiles(); ++tile) {
      const int place = std::popcount(state.occupied & (only(cell_of[tile]) - 1));
      state.order ^= static_cast<Order>(tile ^ place) << (4 * tile);
    }
    const int distance =
        table->distance(state.occupied, state.order, part.symmetry(position.blank));
    state.occupied |= static_cast<CellSet>(distance) << kPhaseShift;
    root_.groups[number] = state;
    sums_[view] += distance;
  }

  /// Makes `move`, unless it is refused or cut off.
  bool try_move(SearchNode& node, Move move) const {
    const SearchNode parent = node;
    SearchChild child{&parent, heuristic_.filter().after(parent.state, move), {}};
    if (child.state == MoveFilter::kRefused) return false;
    for (unsigned view = 0; view < kViews; ++view) {
      child.lookups[view].prepare(heuristic_, parent, child.state, view);
      child.lookups[view].request();
    }
    if (!std::ranges::all_of(child.lookups, &Lookup::receive)) return false;
    child.write_to(node);
    return true;
  }

  [[nodiscard]] SearchNode follow(const Path& path, int length) const {
    SearchNode node = root_;
    for (int view = 0; view < kViews; ++view) {
      node.spare[view] = static_cast<std::int8_t>((length - sums_[view]) / 2);
    }
    for (const Move move : path) try_move(node, move);
    node.trail = 0;
    node.depth = 0;
    return node;
  }

  SearchNode root_{};
  const Heuristic& heuristic_;
  BlockSearch* block_search_ = chosen_block_search();
  std::array<int, kViews> sums_{};
};

}  // namespace

std::unique_ptr<Search> make_pattern_search(const Position& position, const Heuristic& heuristic) {
  return std::make_unique<PatternSearch>(position, heuristic);
}

}  // namespace quintet::puzzle
