// The block search with a node in each lane. Moves are made, and orders ranked, by arithmetic on
// whole vectors; only the reads of the tables go one at a time, which gathers would not beat.

// clang-format off
#include "common/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzle/engine/optimal/block_search_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include <array>
#include <cstring>

#include "puzzle/engine/optimal/block_search.hpp"
#include "puzzle/engine/optimal/lane_arithmetic-inl.hpp"
#include "puzzle/engine/optimal/node_columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::puzzle::HWY_NAMESPACE {
#if QUINTET_HAS_VECTORS
namespace {

constexpr std::size_t kMostChildren = kMoveCount * kLargestBlock + 16;  // Whole cache lines.

/// Reads the fields of a vector of children from their parents. The children are in their parents'
/// order, so one load serves all that are near enough to the first.
class ParentWindow {
 public:
  explicit ParentWindow(const std::uint32_t* parents)
      : first_(*parents), offsets_(load(parents) - all(first_)) {}

  /// How many of the children it serves. The other lanes hold nonsense.
  [[nodiscard]] HWY_INLINE std::size_t children() const {
    return hn::CountTrue(Tag(), hn::AndNot(all(kLanes - 1), offsets_) == all(0));
  }

  [[nodiscard]] HWY_INLINE Vector read(const std::uint32_t* column) const {
    return hn::TableLookupLanes(load(column + first_),
                                hn::IndicesFromVec(Tag(), offsets_ & all(kLanes - 1)));
  }

 private:
  std::uint32_t first_;
  Vector offsets_;
};

/// Half of the children are cut off, so a child holds only its parent's number and what its move
/// changed. Those that survive every view are made whole.
class LaneSearch {
 public:
  explicit LaneSearch(const Heuristic& heuristic)
      : filter_(heuristic.filter()),
        views_(heuristic.views()),
        parts_(heuristic.groups().size() / views_),
        columns_(NodeColumns::count_for(heuristic.groups().size())) {
    for (std::size_t number = 0; number < heuristic.groups().size(); ++number) {
      const Group& group = *heuristic.groups()[number];
      const Symmetry& symmetry = group.part.symmetry;
      const int width = symmetry.source.columns;
      const int for_cell = symmetry(1) - symmetry(0);
      frames_[number] = {
          static_cast<std::uint32_t>(symmetry(0) * 0x10001), static_cast<std::uint32_t>(for_cell),
          static_cast<std::uint32_t>(symmetry(width) - symmetry(0) - for_cell * width)};
      tables_[number] = {group.table->index.get(), group.table->words.data(),
                         group.table->index->row_words()};
      row_reciprocal_ = (255 + width) / width;
    }
  }

  /// Replaces the top `taken` of the stack's `height` nodes by their viable children, and returns
  /// the new height.
  std::size_t expand(NodeColumns& stack, std::size_t height, std::size_t taken) {
    height -= taken;
    const std::uint32_t* top = stack.column(0) + height;
    const std::size_t stride = stack.stride();
    const std::size_t columns = columns_;
    for (std::size_t i = 0; i < taken; i += kLanes) {
      for (std::size_t column = 0; column < columns; ++column) {
        store(load(top + column * stride + i), &parents_[column][i]);
      }
    }
    std::size_t count = branch(taken);
    for (std::size_t view = 0; view < views_; ++view) {
      request_entries(view, count);
      count = keep_viable(view, count);
    }
    // Most of these will be parents in the next block.
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(&filter_.after_last_first(children_[kState][i]));
    }
    write_nodes(stack.column(0) + height, stride, count);
    return height + count;
  }

 private:
  using Column = std::array<std::uint32_t, kMostChildren>;
  using ParentColumn = std::array<std::uint32_t, kLargestBlock + 16>;

  // The columns of the children. For each view they hold the group that moved, and its new state.
  static constexpr std::size_t kState = 0;
  static constexpr std::size_t kParent = 1;
  static constexpr std::size_t kCounters = 2;
  static constexpr std::size_t group_in(std::size_t view) { return 3 + 3 * view; }
  static constexpr std::size_t occupied_in(std::size_t view) { return group_in(view) + 1; }
  static constexpr std::size_t order_in(std::size_t view) { return group_in(view) + 2; }
  /// Stands after the last child's parent, so that no window reaches past it.
  static constexpr std::uint32_t kNoParent = 1 << 16;

  /// A group's symmetry, as a linear function of a cell and its row.
  struct Frame {
    std::uint32_t origin;
    std::uint32_t for_cell;
    std::uint32_t for_row;
  };

  struct Table {
    const PatternIndex* index;
    const Word* words;
    std::size_t row_words;
  };

  /// Makes a child for each move that the filter allows.
  std::size_t branch(std::size_t taken) {
    for (std::size_t i = 0; i < taken; ++i) {
      const auto& states = filter_.after_last_first(parents_[NodeColumns::kState][i]);
      std::memcpy(&word_[kMoveCount * i], states.data(), sizeof states);
    }
    store(all(MoveFilter::kRefused), &word_[kMoveCount * taken]);
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < taken; i += kLanes / kMoveCount) {
      const Vector states = load(&word_[std::size_t{kMoveCount} * i]);
      const auto allowed = states != all(MoveFilter::kRefused);
      const Vector lanes = numbers_of(allowed);
      const Vector parents = hn::ShiftRight<2>(lanes);
      store(hn::TableLookupLanes(states, hn::IndicesFromVec(Tag(), lanes)),
            &children_[kState][count]);
      store(all(i) + parents, &children_[kParent][count]);
      store(hn::TableLookupLanes(load(&parents_[NodeColumns::kCounters][i]),
                                 hn::IndicesFromVec(Tag(), parents)),
            &children_[kCounters][count]);
      count += hn::CountTrue(Tag(), allowed);
    }
    store(all(kNoParent), &children_[kParent][count]);
    return count;
  }

  /// Makes the move, in one view, of children from `i` on, and returns how many.
  HWY_INLINE std::size_t make_moves(std::size_t view, std::size_t i) {
    const ParentWindow parents(&children_[kParent][i]);
    // The tile's old cell is in the low half of a lane, and its new cell in the high half.
    const Vector state = load(&children_[kState][i]);
    const Vector cells =
        field<MoveFilter::kBlankShift>(state, 31) | hn::ShiftLeft<16>(field<2>(state, 31));
    const Vector rows = field<8>(cells * all(row_reciprocal_), 0x00ff00ff);
    Vector group = all(0);
    Vector own_cells = all(0);
    Vector occupied = all(0);
    Vector order = all(0);
    for (std::size_t number = view * parts_; number < (view + 1) * parts_; ++number) {
      const Frame& frame = frames_[number];
      const Vector seen =
          all(frame.origin) + cells * all(frame.for_cell) + rows * all(frame.for_row);
      const Vector its_cells = parents.read(parents_[NodeColumns::occupied(number)].data());
      const auto owns = hn::TestBit(its_cells >> (seen & all(31)), all(1));
      group = hn::IfThenElse(owns, all(static_cast<std::uint32_t>(number)), group);
      own_cells = hn::IfThenElse(owns, seen, own_cells);
      occupied = hn::IfThenElse(owns, its_cells, occupied);
      order =
          hn::IfThenElse(owns, parents.read(parents_[NodeColumns::order(number)].data()), order);
    }
    const Vector blank = own_cells & all(31);
    const Vector from = all(1) << blank;
    const Vector to = all(1) << field<16>(own_cells, 31);
    const Vector others = occupied ^ from;
    order = reorder(order, hn::PopulationCount(others & (from - all(1))),
                    hn::PopulationCount(others & (to - all(1))));
    Vector word;
    Vector bit;
    rank_order(order, word, bit);
    store(group, &children_[group_in(view)][i]);
    store(blank, &blank_[i]);
    store(others | to, &children_[occupied_in(view)][i]);
    store(order, &children_[order_in(view)][i]);
    store(word, &word_[i]);
    store(bit, &bit_[i]);
    return parents.children();
  }

  HWY_INLINE void request_regions(std::size_t view, std::size_t i) {
    const Table& table = tables_[children_[group_in(view)][i]];
    regions_[i] = &table.index->regions_of(children_[occupied_in(view)][i]);
    __builtin_prefetch(regions_[i]);
  }

  HWY_INLINE void request_entry(std::size_t view, std::size_t i) {
    const Table& table = tables_[children_[group_in(view)][i]];
    entries_[i] = table.words + regions_[i]->row_of(blank_[i]) * table.row_words + word_[i];
    __builtin_prefetch(entries_[i]);
  }

  /// The requests trail behind the moves, so that the waits for memory overlap the arithmetic.
  void request_entries(std::size_t view, std::size_t count) {
    constexpr std::size_t kEntryLag = 24;
    std::size_t with_regions = 0;
    std::size_t with_entry = 0;
    for (std::size_t moved = 0; moved < count;) {
      const std::size_t ready = moved;
      moved += make_moves(view, moved);
      if (with_regions + kLanes > ready) continue;
      for (std::size_t lane = 0; lane < kLanes; ++lane) request_regions(view, with_regions++);
      if (with_entry + kLanes + kEntryLag > with_regions) continue;
      for (std::size_t lane = 0; lane < kLanes; ++lane) request_entry(view, with_entry++);
    }
    while (with_regions < count) request_regions(view, with_regions++);
    while (with_entry < count) request_entry(view, with_entry++);
  }

  /// Reads the entries, and packs the children that `view` does not cut off.
  std::size_t keep_viable(std::size_t view, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) word_[i] = *entries_[i];
    const Vector spare_shift = all(NodeColumns::spare_shift(view));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      std::uint32_t* occupied = &children_[occupied_in(view)][i];
      const Vector if_risen = load(occupied) + all(only(kPhaseShift));
      const Vector fell =
          ((load(&word_[i]) >> load(&bit_[i])) ^ hn::ShiftRight<kPhaseShift + 1>(if_risen)) &
          all(1);
      store(if_risen + hn::ShiftLeft<kPhaseShift + 1>(fell), occupied);
      std::uint32_t* counters = &children_[kCounters][i];
      const Vector counted = load(counters) - ((fell ^ all(1)) << spare_shift);
      store(counted, counters);
      const auto viable =
          hn::AndNot(hn::TestBit(counted >> spare_shift, all(1 << (NodeColumns::kSpareBits - 1))),
                     hn::FirstN(Tag(), std::min(kLanes, count - i)));
      const auto lanes = hn::IndicesFromVec(Tag(), numbers_of(viable));
      for (std::size_t column = 0; column <= order_in(view); ++column) {
        store(hn::TableLookupLanes(load(&children_[column][i]), lanes), &children_[column][kept]);
      }
      kept += hn::CountTrue(Tag(), viable);
    }
    store(all(kNoParent), &children_[kParent][kept]);
    return kept;
  }

  /// Writes the children as whole nodes into the columns `to`.
  void write_nodes(std::uint32_t* to, std::size_t stride, std::size_t count) {
    const std::size_t views = views_;
    const std::size_t parts = parts_;
    for (std::size_t i = 0; i < count;) {
      const ParentWindow parents(&children_[kParent][i]);
      const auto place = [to = to + i, stride](std::size_t column) { return to + column * stride; };
      const Vector state = load(&children_[kState][i]);
      const Vector counters = load(&children_[kCounters][i]);
      store(state, place(NodeColumns::kState));
      store(counters + all(1 << NodeColumns::kDepthShift), place(NodeColumns::kCounters));
      const Vector depth = hn::ShiftRight<NodeColumns::kDepthShift>(counters);
      const Vector move = (state & all(kMoveCount - 1)) << hn::ShiftLeft<1>(depth & all(15));
      for (std::uint32_t half = 0; half < 2; ++half) {
        const std::size_t trail = NodeColumns::kTrail + half;
        store(parents.read(parents_[trail].data()) |
                  hn::IfThenElseZero(hn::ShiftRight<4>(depth) == all(half), move),
              place(trail));
      }
      for (std::size_t view = 0; view < views; ++view) {
        const Vector group = load(&children_[group_in(view)][i]);
        const Vector occupied = load(&children_[occupied_in(view)][i]);
        const Vector order = load(&children_[order_in(view)][i]);
        for (std::size_t number = view * parts; number < (view + 1) * parts; ++number) {
          const auto moved = group == all(static_cast<std::uint32_t>(number));
          const std::size_t its_cells = NodeColumns::occupied(number);
          const std::size_t its_order = NodeColumns::order(number);
          store(hn::IfThenElse(moved, occupied, parents.read(parents_[its_cells].data())),
                place(its_cells));
          store(hn::IfThenElse(moved, order, parents.read(parents_[its_order].data())),
                place(its_order));
        }
      }
      i += parents.children();
    }
  }

  const MoveFilter& filter_;
  std::size_t views_;
  std::size_t parts_;
  std::size_t columns_;
  std::uint32_t row_reciprocal_ = 0;  ///< 256 over the width, rounded up.
  std::array<Frame, kMaxGroups> frames_;
  std::array<Table, kMaxGroups> tables_;
  alignas(64) std::array<ParentColumn, NodeColumns::count_for(kMaxGroups)> parents_;
  std::array<Column, 3 + 3 * kMaxViews> children_;
  // The look-up in hand, for each child.
  Column blank_, word_, bit_;
  std::array<const PatternIndex::Regions*, kMostChildren> regions_;
  std::array<const Word*, kMostChildren> entries_;
};

}  // namespace

std::optional<Trail> vector_block_search(const Heuristic& heuristic, const SearchNode& start,
                                         unsigned goal_depth, const Stop& stop,
                                         std::uint64_t& nodes) {
  LaneSearch search(heuristic);
  NodeColumns stack(start, heuristic.groups().size());
  for (std::size_t height = 1, blocks = 1; height > 0; ++blocks) {
    const unsigned depth = stack.depth(height - 1);
    if (depth == goal_depth || (blocks % kBlocksBetweenPolls == 0 && stop())) {
      return Trail{stack.trail(height - 1), depth};
    }
    const std::size_t taken = std::min(height, block_size(blocks));
    nodes += taken;
    stack.reserve(height + kMoveCount * taken + kLanes);
    height = search.expand(stack, height, taken);
  }
  return std::nullopt;
}
#endif
}  // namespace quintet::puzzle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quintet::puzzle {

BlockSearch* chosen_block_search() {
  return QUINTET_CHOOSE_KERNEL(vector_block_search, portable_block_search);
}

}  // namespace quintet::puzzle
#endif
