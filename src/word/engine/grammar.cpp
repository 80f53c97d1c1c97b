#include "word/engine/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "word/engine/wording.hpp"

namespace quintet::word {
namespace {

void check_length(const System& system) {
  std::size_t length = system.start->size();
  for (const auto* rules : {&system.rules, &system.coding}) {
    for (const Rule& rule : *rules) length += rule.image.size();
  }
  if (length > kMaxRulesLength) {
    throw LimitError(fmt::format("the images and the start word hold {} letters; the limit is {}",
                                 length, kMaxRulesLength));
  }
}

/// The different letters of `word`, in order.
Word alphabet_of(Word word, std::string_view owner) {
  std::ranges::sort(word);
  word.erase(std::unique(word.begin(), word.end()), word.end());
  for (const Letter letter : word) {
    if (letter > 0x10ffff || (letter >= 0xd800 && letter < 0xe000)) {
      throw InputError(fmt::format("U+{:04X} is no Unicode character", std::uint32_t{letter}));
    }
  }
  if (word.size() > kMaxLetters) {
    throw LimitError(
        fmt::format("{} {} different letters; the limit is {}", owner, word.size(), kMaxLetters));
  }
  return word;
}

/// The image of each of `letters`.
std::vector<Word> images_under(const std::vector<Rule>& rules, const Word& letters,
                               std::string_view noun) {
  std::vector<Word> images;
  for (const Letter letter : letters) images.emplace_back(1, letter);
  IdSet ruled;
  for (const Rule& rule : rules) {
    const std::size_t id = letters.find(rule.letter);
    if (ruled[id]) {
      throw InputError(fmt::format("two {} for the letter {}: one gives {}, the other {}", noun,
                                   quoted(rule.letter), quoted(images[id]), quoted(rule.image)));
    }
    ruled[id] = true;
    images[id] = rule.image;
  }
  return images;
}

/// One node for each letter, and the root last.
std::vector<Node> number_letters(const System& system) {
  Word mentioned = *system.start;
  for (const Rule& rule : system.rules) mentioned += rule.letter + rule.image;
  for (const Rule& rule : system.coding) mentioned += rule.letter;
  const Word letters = alphabet_of(std::move(mentioned), "the rules have");
  std::vector<Word> images = images_under(system.rules, letters, "rules");
  images.push_back(*system.start);
  const std::vector<Word> codings = images_under(system.coding, letters, "codings");

  std::vector<Node> nodes(images.size());
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    for (const Letter child : images[id]) {
      nodes[id].image.push_back(
          static_cast<Id>(std::ranges::lower_bound(letters, child) - letters.begin()));
    }
    if (id == letters.size()) break;
    nodes[id].name = letters[id];
    nodes[id].coded = codings[id];
  }
  return nodes;
}

void find_reach(std::vector<Node>& nodes) {
  IdSet kept;
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    kept[id] = !nodes[id].coded.empty();
    nodes[id].reach[id] = true;
    for (const Id child : nodes[id].image) nodes[id].reach[child] = true;
  }
  for (std::size_t via = 0; via < nodes.size(); ++via) {
    for (Node& node : nodes) {
      if (node.reach[via]) node.reach |= nodes[via].reach;
    }
  }
  IdSet useful;
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    useful[id] = nodes.back().reach[id] && (nodes[id].reach & kept).any();
    nodes[id].useful = useful[id];
  }
  for (Node& node : nodes) node.reach &= node.useful ? useful : IdSet();
}

void classify_recursion(std::vector<Node>& nodes) {
  IdSet forks;
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    Node& node = nodes[id];
    const auto leads_back = [&](Id child) { return nodes[child].reach[id]; };
    const auto ways = std::ranges::count_if(node.image, leads_back);
    if (ways == 0) continue;
    forks[id] = ways > 1;
    node.recursion = Recursion::kCycling;
    node.spine_child = static_cast<std::uint32_t>(std::ranges::find_if(node.image, leads_back) -
                                                  node.image.begin());
  }
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    for (std::size_t fork = 0; fork < nodes.size(); ++fork) {
      if (forks[fork] && nodes[id].reach[fork] && nodes[fork].reach[id]) {
        nodes[id].recursion = Recursion::kBranching;
      }
    }
  }
}

void find_spines(std::vector<Node>& nodes) {
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    if (nodes[id].recursion == Recursion::kNever) continue;
    auto at = static_cast<Id>(id);
    bool lowest = true;
    for (std::uint32_t steps = 1; steps < nodes.size(); ++steps) {
      if (nodes[at].spine_next() == id) {
        nodes[id].lap = steps;
        nodes[id].spine_parent = at;
        nodes[id].leads_spine = lowest;
        break;
      }
      at = nodes[at].spine_next();
      lowest = lowest && at > id;
    }
  }
}

void find_growth(std::vector<Node>& nodes) {
  std::vector<std::pair<std::size_t, std::size_t>> descendants_first;
  descendants_first.reserve(nodes.size());
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    descendants_first.emplace_back(nodes[id].reach.count(), id);
  }
  std::ranges::sort(descendants_first);
  for (const auto& [reached, id] : descendants_first) {
    Node& node = nodes[id];
    for (std::size_t below = 0; below < nodes.size(); ++below) {
      if (!node.reach[below]) continue;
      if (!nodes[below].reach[id]) node.depth = std::max(node.depth, nodes[below].depth);
      if (nodes[below].recursion == Recursion::kBranching) node.bounded = false;
      if (nodes[below].leads_spine) node.period = std::lcm(node.period, nodes[below].lap);
    }
    if (node.recursion != Recursion::kNever) ++node.depth;
    if (node.depth > 1) node.bounded = false;
  }
}

}  // namespace

Grammar::Grammar(const System& system) {
  check_length(system);
  nodes = number_letters(system);
  root = static_cast<Id>(size() - 1);
  for (const Node& node : nodes) alphabet += node.coded;
  alphabet = alphabet_of(std::move(alphabet), "the coding gives");

  find_reach(nodes);
  classify_recursion(nodes);
  find_spines(nodes);
  find_growth(nodes);
  period = nodes[root].period;
  for (Node& node : nodes) {
    if (!node.useful) continue;
    node.terms = terms_of(node.image);
    level_cost += node.terms.size();
    longest_lap = std::max(longest_lap, node.lap);
    if (node.recursion == Recursion::kNever && &node != &nodes[root]) ++settled;
  }
}

std::vector<Term> Grammar::terms_of(std::span<const Id> word) const {
  std::array<std::uint32_t, kMaxLetters> counts{};
  for (const Id letter : word) ++counts[letter];
  std::vector<Term> terms;
  for (Id letter = 0; letter < root; ++letter) {
    if (counts[letter] > 0 && nodes[letter].useful) terms.push_back({letter, counts[letter]});
  }
  return terms;
}

std::vector<std::uint32_t> Grammar::laps_below(Id letter) const {
  std::vector<std::uint32_t> laps;
  for (std::size_t below = 0; below < size(); ++below) {
    const Node& node = nodes[below];
    if (nodes[letter].reach[below] && node.leads_spine && node.recursion == Recursion::kCycling &&
        std::ranges::count(laps, node.lap) < nodes[letter].depth) {
      laps.push_back(node.lap);
    }
  }
  std::ranges::sort(laps);
  return laps;
}

}  // namespace quintet::word
