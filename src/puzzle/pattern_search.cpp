// The search waits on memory, not on arithmetic. So it takes a block of boards off its stack at a
// time, asks for all their children's table entries, and only then reads them. No loop over a block
// branches on what it reads.

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "puzzle/heuristic.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::size_t kSmallestBlock = 8;
constexpr std::size_t kLargestBlock = 96;
constexpr std::uint64_t kBlocksBetweenPolls = 256;
constexpr unsigned kTrailMoves = 32;
constexpr int kPhaseShift = 30;

/// Where the tiles of one group stand.
struct GroupState {
  CellSet occupied;  ///< The top two bits hold the group's distance, modulo 4.
  Order order;
};

template <int kCells, int kGroups>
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
    const Node node = follow(prefix, length);
    unsigned viable = 0;
    for (const Child* child : viable_children({&node, 1})) viable |= 1U << child->move();
    return viable;
  }

  std::optional<Path> complete(const Path& prefix, int length, const Stop& stop,
                               std::uint64_t& nodes) override {
    // A node remembers only its first moves. The rest are found by searching again from there,
    // which costs little so deep in the tree.
    Path path = prefix;
    while (std::ssize(path) < length) {
      const unsigned depth = length - static_cast<unsigned>(path.size());
      const auto trail = first_trail(follow(path, length), depth, stop, nodes);
      if (!trail) return std::nullopt;
      for (unsigned step = 0; step < std::min(depth, kTrailMoves); ++step) {
        path.push_back((*trail >> (2 * step)) % kMoveCount);
      }
    }
    return path;
  }

 private:
  struct alignas(64) Node {
    std::array<GroupState, kGroups> groups;
    std::array<std::uint8_t, kCells> homes;  ///< Of the tile in each cell; stale at the blank.
    std::uint64_t trail;                     ///< The first moves since the search began.
    MoveFilter::State state;
    std::uint16_t depth;
    std::array<std::int8_t, kViews> spare;  ///< How many more times each view's sum may rise.
  };

  /// A child's entry in the one table of a view that its move concerns.
  struct Lookup {
    const Word* word;
    GroupState state;
    std::uint16_t bit;
    std::uint16_t group;
    std::int16_t view;
    std::int16_t spare;
  };

  struct Child {
    [[nodiscard]] Move move() const { return MoveFilter::edge_of(state) % kMoveCount; }

    const Node* parent;
    MoveFilter::State state;
    std::array<Lookup, kViews> lookups;
  };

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

  /// Finds the child's entry in `view`, and asks memory for it.
  static void request(const Heuristic& heuristic, const Child& child, unsigned view, Lookup& out) {
    const Node& parent = *child.parent;
    const auto& probe = heuristic.probe(view, parent.homes[MoveFilter::blank_of(child.state)]);
    const Slide slide = probe.slides[MoveFilter::edge_of(child.state)];
    const GroupState before = parent.groups[probe.group];
    const GroupState after{before.occupied ^ slide.ends,
                           reordered(before.order, probe.tile, slide.jump(before.occupied))};
    const Word* word = probe.words + probe.index->word_of(after.occupied, slide.from, after.order);
    __builtin_prefetch(word);
    out.word = word;
    out.state = after;
    out.bit = static_cast<std::uint16_t>(probe.index->orders().bit_of(after.order));
    out.group = static_cast<std::uint16_t>(probe.group);
    out.view = static_cast<std::int16_t>(view);
    out.spare = parent.spare[view];
  }

  /// Reads the entry. Returns whether the view leaves the child a way to the goal.
  static bool receive(Lookup& lookup) {
    const CellSet digit_if_risen = (lookup.state.occupied + only(kPhaseShift)) >> (kPhaseShift + 1);
    const CellSet fell = ((*lookup.word >> lookup.bit) ^ digit_if_risen) & 1;
    lookup.state.occupied += (1 + 2 * fell) << kPhaseShift;
    lookup.spare = static_cast<std::int16_t>(lookup.spare - 1 + static_cast<int>(fell));
    return lookup.spare >= 0;
  }

  static void make(const Child& child, Node& node) {
    const Node& parent = *child.parent;
    const MoveFilter::State state = child.state;
    const unsigned depth = parent.depth;
    const std::uint64_t move = depth < kTrailMoves ? child.move() : 0;
    node = parent;
    node.homes[MoveFilter::edge_of(state) / kMoveCount] = parent.homes[MoveFilter::blank_of(state)];
    node.trail = parent.trail | move << (2 * (depth % kTrailMoves));
    node.state = state;
    node.depth = static_cast<std::uint16_t>(depth + 1);
    for (const Lookup& lookup : child.lookups) {
      node.groups[lookup.group] = lookup.state;
      node.spare[lookup.view] = static_cast<std::int8_t>(lookup.spare);
    }
  }

  /// The children that are not cut off, in the order of their parents and with the first move last.
  std::span<Child* const> viable_children(std::span<const Node> parents) {
    const Heuristic& heuristic = heuristic_;
    Child* end = children_.data();
    for (const Node& parent : parents) {
      const std::array<MoveFilter::State, kMoveCount> after =
          heuristic.filter().after(parent.state);
      for (int move = kMoveCount - 1; move >= 0; --move) {
        end->parent = &parent;
        end->state = after[move];
        end += after[move] != MoveFilter::kRefused;
      }
    }
    // The view with less to spare goes first: where it cuts a child off, the other is never read.
    const std::span<Child> children(children_.data(), end);
    for (Child& child : children) {
      request(heuristic, child, child.parent->spare[1] < child.parent->spare[0], child.lookups[0]);
    }
    Child** last = viable_.data();
    for (Child& child : children) {
      *last = &child;
      last += receive(child.lookups[0]);
    }
    const std::span<Child*> survivors(viable_.data(), last);
    for (Child* child : survivors) {
      request(heuristic, *child, 1 - child->lookups[0].view, child->lookups[1]);
    }
    last = viable_.data();
    for (Child* child : survivors) {
      *last = child;
      last += receive(child->lookups[1]);
    }
    return {viable_.data(), last};
  }

  [[nodiscard]] Node follow(const Path& path, int length) const {
    Node node = root_;
    for (int view = 0; view < kViews; ++view) {
      node.spare[view] = static_cast<std::int8_t>((length - sums_[view]) / 2);
    }
    for (const Move move : path) {
      const Node parent = node;
      Child child{&parent, heuristic_.filter().after(parent.state)[move], {}};
      for (int view = 0; view < kViews; ++view) {
        request(heuristic_, child, view, child.lookups[view]);
      }
      for (Lookup& lookup : child.lookups) receive(lookup);
      make(child, node);
    }
    node.trail = 0;
    node.depth = 0;
    return node;
  }

  /// The trail of the first node at `goal_depth` below `start`. The stack is always in move order,
  /// with the earliest node on top.
  std::optional<std::uint64_t> first_trail(const Node& start, unsigned goal_depth, const Stop& stop,
                                           std::uint64_t& nodes) {
    const MoveFilter& filter = heuristic_.filter();
    std::optional<std::uint64_t> trail;
    stack_.resize(std::max<std::size_t>(stack_.size(), 1));
    stack_[0] = start;
    for (std::size_t height = 1, blocks = 1; height > 0; ++blocks) {
      if (blocks % kBlocksBetweenPolls == 0 && stop()) return std::nullopt;
      // Work beyond the first solution is wasted, so blocks grow only as the search does.
      const std::size_t taken = std::min({height, kLargestBlock, kSmallestBlock + blocks / 2});
      height -= taken;
      nodes += taken;
      if (stack_.size() < height + kMoveCount * taken) stack_.resize(height + kMoveCount * taken);
      Node* top = stack_.data() + height;
      std::copy_n(top, taken, parents_.data());
      for (const Child* child : viable_children({parents_.data(), taken})) {
        make(*child, *top);
        __builtin_prefetch(&filter.after(child->state));
        if (top++->depth == goal_depth) [[unlikely]] {
          trail = top[-1].trail;
          top = stack_.data();  // All that lies below comes later in move order.
        }
      }
      height = top - stack_.data();
    }
    return trail;
  }

  const Heuristic& heuristic_;
  Node root_{};
  std::array<int, kViews> sums_{};
  std::vector<Node> stack_;
  std::array<Node, kLargestBlock> parents_;
  std::array<Child, kMoveCount * kLargestBlock> children_;
  std::array<Child*, kMoveCount * kLargestBlock> viable_;
};

}  // namespace

std::unique_ptr<Search> make_pattern_search(const Position& position, const Heuristic& heuristic) {
  // These two sizes make a node one cache line, or two.
  if (position.shape.cells() <= 16 && heuristic.groups().size() <= 4) {
    return std::make_unique<PatternSearch<16, 4>>(position, heuristic);
  }
  return std::make_unique<PatternSearch<32, kViews * kMaxParts>>(position, heuristic);
}

}  // namespace quintet::puzzle
