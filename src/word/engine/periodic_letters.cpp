#include "word/engine/periodic_letters.hpp"

#include <map>

namespace quintet::word {
namespace {

/// For each level modulo `lap`, the letters with a line of descendants that passes through one of
/// `anchors` and ends on a letter that has weight. The search runs upward from those ends.
std::vector<IdSet> lines_through(const std::vector<std::vector<Id>>& parents,
                                 std::span<const std::uint64_t> weights, const IdSet& anchors,
                                 std::uint32_t lap) {
  struct State {
    Id letter;
    std::uint32_t level;
    bool anchored;
  };
  std::vector<IdSet> loose(lap);
  std::vector<IdSet> anchored(lap);
  std::vector<State> pending;
  const auto visit = [&](State state) {
    state.anchored = state.anchored || anchors[state.letter];
    IdSet& seen = (state.anchored ? anchored : loose)[state.level];
    if (!seen[state.letter]) pending.push_back(state);
    seen[state.letter] = true;
  };
  for (std::size_t letter = 0; letter < weights.size(); ++letter) {
    if (weights[letter] > 0) visit({static_cast<Id>(letter), 0, false});
  }
  while (!pending.empty()) {
    const State state = pending.back();
    pending.pop_back();
    const std::uint32_t above = (state.level + 1) % lap;
    for (const Id parent : parents[state.letter]) visit({parent, above, state.anchored});
  }
  return anchored;
}

}  // namespace

PeriodicLetters::PeriodicLetters(const Grammar& grammar, std::span<const std::uint64_t> weights,
                                 Spines spines) {
  std::vector<std::vector<Id>> parents(grammar.size());
  std::map<std::uint32_t, IdSet> anchors_by_lap;
  for (Id letter = 0; letter <= grammar.root; ++letter) {
    const Node& node = grammar[letter];
    for (const Term& term : node.terms) parents[term.letter].push_back(letter);
    if (node.lap > 0 && (spines == Spines::kAll || node.recursion == Recursion::kBranching)) {
      anchors_by_lap[node.lap][letter] = true;
    }
  }
  for (const auto& [lap, anchors] : anchors_by_lap) {
    by_lap_.push_back(lines_through(parents, weights, anchors, lap));
  }
}

IdSet PeriodicLetters::at(std::uint64_t level) const {
  IdSet letters;
  for (const std::vector<IdSet>& residues : by_lap_) letters |= residues[level % residues.size()];
  return letters;
}

IdSet PeriodicLetters::at_any_level() const {
  IdSet letters;
  for (const std::vector<IdSet>& residues : by_lap_) {
    for (const IdSet& some : residues) letters |= some;
  }
  return letters;
}

bool PeriodicLetters::left_of_spine(const Grammar& grammar, Id letter, std::uint64_t level) const {
  const std::uint32_t lap = grammar[letter].lap;
  for (std::uint32_t step = 1; step <= lap; ++step, letter = grammar[letter].spine_next()) {
    IdSet left;
    for (const Id sibling : grammar[letter].left_of_spine()) left[sibling] = true;
    for (const std::vector<IdSet>& residues : by_lap_) {
      const std::size_t modulus = residues.size();
      const std::size_t first = level % modulus + modulus * lap - step;
      for (std::size_t laps = 0; laps < modulus; ++laps) {
        if ((residues[(first + laps * lap) % modulus] & left).any()) return true;
      }
    }
  }
  return false;
}

}  // namespace quintet::word
