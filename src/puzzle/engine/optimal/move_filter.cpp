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

/// A node of the trie of allowed strings of moves. A string is allowed if no shorter or earlier one
/// has the same effect.
struct MoveString {
  static constexpr int kNone = -1;

  std::array<int, kMoveCount> longer{kNone, kNone, kNone, kNone};
  int prefix = kNone;  ///< Without its last move.
  int suffix = kNone;  ///< Without its first move.
  int state = kNone;
  std::uint8_t blank = 0;
  std::uint8_t length = 0;
  /// The automaton must remember it, since it begins a refused string whose suffix is allowed.
  bool is_state = false;
};

/// Adds the strings from `start`, breadth first and in move order.
void add_strings_from(int start, Shape shape, int depth, ArrangementSet& seen,
                      std::vector<MoveString>& strings) {
  const std::size_t root = strings.size();
  strings.push_back({.blank = static_cast<std::uint8_t>(start), .is_state = true});
  seen.clear();
  seen.insert(0);
  for (std::size_t string = root; string < strings.size() && strings[string].length < depth;
       ++string) {
    const int blank = strings[string].blank;
    const Arrangement before = seen[string - root];
    for (Move move = 0; move < kMoveCount; ++move) {
      const int cell = shape.neighbor(blank, move);
      if (cell < 0) continue;
      const Arrangement change = ((before >> (5 * cell)) & 31) ^ cell ^ start;
      if (!seen.insert(before ^ (change << (5 * cell)) ^ (change << (5 * blank)))) continue;
      strings[string].longer[move] = static_cast<int>(strings.size());
      strings.push_back({.prefix = static_cast<int>(string),
                         .blank = static_cast<std::uint8_t>(cell),
                         .length = static_cast<std::uint8_t>(strings[string].length + 1)});
    }
  }
}

/// Every part of an allowed string is allowed too, so each suffix is in the trie.
void link_suffixes(const std::vector<int>& roots, int depth, std::vector<MoveString>& strings) {
  for (int index = 0; index < std::ssize(strings); ++index) {
    const MoveString string = strings[index];
    for (Move move = 0; move < kMoveCount && string.length < depth; ++move) {
      const int longer = string.longer[move];
      if (longer != MoveString::kNone) {
        strings[longer].suffix =
            string.length == 0 ? roots[strings[longer].blank] : strings[string.suffix].longer[move];
      } else if (string.length > 0 && strings[string.suffix].longer[move] != MoveString::kNone) {
        for (int part = index; !strings[part].is_state; part = strings[part].prefix) {
          strings[part].is_state = true;
        }
      }
    }
  }
}

}  // namespace

MoveFilter::MoveFilter(Shape shape, int depth) {
  std::vector<MoveString> strings;
  std::vector<int> roots;
  ArrangementSet seen;
  for (int start = 0; start < shape.cells(); ++start) {
    roots.push_back(static_cast<int>(strings.size()));
    add_strings_from(start, shape, depth, seen, strings);
  }
  link_suffixes(roots, depth, strings);

  // The automaton stands at the longest suffix of the moves so far that is a state. Short ones are
  // met most often, so they are numbered together.
  std::vector<int> states;
  for (int index = 0; index < std::ssize(strings); ++index) {
    if (strings[index].is_state) states.push_back(index);
  }
  std::ranges::stable_sort(states, {}, [&](int index) { return strings[index].length; });
  for (int state = 0; state < std::ssize(states); ++state) strings[states[state]].state = state + 1;

  const auto encode = [&](int index, int edge) {
    while (!strings[index].is_state) index = strings[index].suffix;
    return static_cast<State>(strings[index].state) << kIndexShift |
           static_cast<State>(strings[index].blank << kBlankShift | edge);
  };
  for (const int root : roots) starts_.push_back(encode(root, 0));
  next_.resize(states.size() + 1);
  for (const int index : states) {
    const MoveString& string = strings[index];
    for (Move move = 0; move < kMoveCount; ++move) {
      if (string.longer[move] == MoveString::kNone) continue;
      next_[string.state][kMoveCount - 1 - move] =
          encode(string.longer[move], string.blank * kMoveCount + move);
    }
  }
}

}  // namespace quintet::puzzle
