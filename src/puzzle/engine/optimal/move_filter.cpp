#include "puzzle/engine/optimal/move_filter.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace quintet::puzzle {
namespace {

/// Five bits a cell: the cell that its tile came from, XOR its own number.
__extension__ using Arrangement = unsigned __int128;

/// The distinct arrangements seen so far, in the order they came.
class ArrangementSet {
 public:
  bool insert(Arrangement arrangement) {
    if (4 * members_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_for(arrangement);
    if (slot != 0) return false;
    members_.push_back(arrangement);
    slot = static_cast<std::uint32_t>(members_.size());
    return true;
  }

  void clear() {
    members_.clear();
    std::ranges::fill(slots_, 0);
  }

  [[nodiscard]] Arrangement operator[](std::size_t index) const { return members_[index]; }

 private:
  std::uint32_t& slot_for(Arrangement arrangement) {
    constexpr std::uint64_t kMixer = 0x9e3779b97f4a7c15;
    const auto high = static_cast<std::uint64_t>(arrangement >> 64);
    const std::uint64_t hash = (static_cast<std::uint64_t>(arrangement) + high * kMixer) * kMixer;
    std::size_t slot = hash >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot] != 0 && members_[slots_[slot] - 1] != arrangement) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  }

  void grow() {
    slots_.assign(std::max<std::size_t>(256, 2 * slots_.size()), 0);
    std::uint32_t count = 0;
    for (const Arrangement member : members_) slot_for(member) = ++count;
  }

  std::vector<Arrangement> members_;
  std::vector<std::uint32_t> slots_;
};

/// A run of moves that is the first with its effect, as a node of a trie.
struct Run {
  static constexpr int kNone = -1;

  std::array<int, kMoveCount> longer{kNone, kNone, kNone, kNone};
  int shorter = kNone;  ///< Without its last move.
  int tail = kNone;     ///< Without its first move.
  int state = kNone;
  std::uint8_t blank = 0;
  std::uint8_t length = 0;
  bool matters = false;  ///< It begins a refused run whose tail is not refused.
};

/// Adds the runs from `start`, breadth first and in move order.
void add_runs_from(int start, Shape shape, int depth, ArrangementSet& seen,
                   std::vector<Run>& runs) {
  const std::size_t root = runs.size();
  runs.push_back({.blank = static_cast<std::uint8_t>(start), .matters = true});
  seen.clear();
  seen.insert(0);
  for (std::size_t run = root; run < runs.size() && runs[run].length < depth; ++run) {
    const int blank = runs[run].blank;
    const Arrangement before = seen[run - root];
    for (Move move = 0; move < kMoveCount; ++move) {
      const int cell = shape.neighbor(blank, move);
      if (cell < 0) continue;
      const Arrangement change = ((before >> (5 * cell)) & 31) ^ cell ^ start;
      if (!seen.insert(before ^ (change << (5 * cell)) ^ (change << (5 * blank)))) continue;
      runs[run].longer[move] = static_cast<int>(runs.size());
      runs.push_back({.shorter = static_cast<int>(run),
                      .blank = static_cast<std::uint8_t>(cell),
                      .length = static_cast<std::uint8_t>(runs[run].length + 1)});
    }
  }
}

/// Every part of a first run is itself a first run, so each tail is in the trie.
void link_tails(const std::vector<int>& roots, int depth, std::vector<Run>& runs) {
  for (int index = 0; index < std::ssize(runs); ++index) {
    const Run run = runs[index];
    for (Move move = 0; move < kMoveCount && run.length < depth; ++move) {
      const int longer = run.longer[move];
      if (longer != Run::kNone) {
        runs[longer].tail =
            run.length == 0 ? roots[runs[longer].blank] : runs[run.tail].longer[move];
      } else if (run.length > 0 && runs[run.tail].longer[move] != Run::kNone) {
        for (int part = index; !runs[part].matters; part = runs[part].shorter) {
          runs[part].matters = true;
        }
      }
    }
  }
}

}  // namespace

MoveFilter::MoveFilter(Shape shape, int depth) {
  std::vector<Run> runs;
  std::vector<int> roots;
  ArrangementSet seen;
  for (int start = 0; start < shape.cells(); ++start) {
    roots.push_back(static_cast<int>(runs.size()));
    add_runs_from(start, shape, depth, seen, runs);
  }
  link_tails(roots, depth, runs);

  // A state is the longest end of the moves so far that matters. Short ones are met most often, so
  // they are numbered together.
  std::vector<int> states;
  for (int index = 0; index < std::ssize(runs); ++index) {
    if (runs[index].matters) states.push_back(index);
  }
  std::ranges::stable_sort(states, {}, [&](int index) { return runs[index].length; });
  for (int state = 0; state < std::ssize(states); ++state) runs[states[state]].state = state + 1;

  const auto encode = [&](int index, int edge) {
    while (!runs[index].matters) index = runs[index].tail;
    return static_cast<State>(runs[index].state) << kIndexShift |
           static_cast<State>(runs[index].blank << kBlankShift | edge);
  };
  for (const int root : roots) starts_.push_back(encode(root, 0));
  next_.resize(states.size() + 1);
  for (const int index : states) {
    const Run& run = runs[index];
    for (Move move = 0; move < kMoveCount; ++move) {
      if (run.longer[move] == Run::kNone) continue;
      next_[run.state][kMoveCount - 1 - move] =
          encode(run.longer[move], run.blank * kMoveCount + move);
    }
  }
}

}  // namespace quintet::puzzle
