#include "word/engine/gauge.hpp"

#include <algorithm>

#include "word/engine/arithmetic.hpp"

namespace quintet::word {
namespace {

std::vector<std::uint64_t> weigh(const Grammar& grammar, std::optional<Letter> only) {
  std::vector<std::uint64_t> weights(grammar.size());
  for (std::size_t letter = 0; letter < grammar.size(); ++letter) {
    if (!grammar[letter].matters) continue;
    const Word& coded = grammar[letter].coded;
    weights[letter] = only ? std::ranges::count(coded, *only) : coded.size();
  }
  return weights;
}

void next_machine_level(const Grammar& grammar, const std::uint64_t* below, std::uint64_t* above) {
  for (const Node& node : grammar.nodes) {
    std::uint64_t length = 0;
    for (const Term& term : node.terms) {
      length = saturating_add(length, saturating_multiply(below[term.letter], term.count));
    }
    *above++ = length;
  }
}

}  // namespace

Gauge::Gauge(const Grammar& grammar, std::optional<Letter> only)
    : grammar_(grammar),
      weights_(weigh(grammar, only)),
      explosive_(grammar, weights_, Rhythm::Spines::kBranching),
      visible_(grammar, weights_, Rhythm::Spines::kAll),
      height_(find_height()),
      table_((height_ + 1) * grammar.size()) {
  std::ranges::copy(weights_, table_.begin());
  for (std::uint64_t level = 0; level < height_; ++level) {
    next_machine_level(grammar, lengths(level), &table_[(level + 1) * grammar.size()]);
  }
}

// A letter in a rhythm has a child in it one level down, so what holds at one level holds above it.
std::uint64_t Gauge::find_height() const {
  std::vector<std::uint64_t> current = weights_;
  std::vector<std::uint64_t> next(current.size());
  for (std::uint64_t level = 0;; ++level) {
    const IdSet explosive = explosive_.at(level);
    const IdSet visible = visible_.at(level);
    bool reached = level >= grammar_.settled;
    for (std::size_t letter = 0; reached && letter < current.size(); ++letter) {
      reached = current[letter] >= (explosive[letter] ? kSaturated : visible[letter] ? 1 : 0);
    }
    if (reached) return level;
    next_machine_level(grammar_, current.data(), next.data());
    current.swap(next);
  }
}

const std::vector<std::vector<Number>>& Gauge::slow_lengths() const {
  std::call_once(slow_lengths_made_, [this] {
    const std::size_t letters = grammar_.size();
    std::vector<std::vector<Number>> levels(letters + 1, std::vector<Number>(letters));
    for (std::size_t level = 0; level < levels.size(); ++level) {
      for (std::size_t letter = 0; letter < letters; ++letter) {
        if (grammar_[letter].returns == Return::kBranching) continue;
        if (level == 0) {
          levels[0][letter] = weights_[letter];
          continue;
        }
        for (const Term& term : grammar_[letter].terms) {
          add_product(levels[level][letter], levels[level - 1][term.letter], term.count);
        }
      }
    }
    slow_lengths_ = std::move(levels);
  });
  return slow_lengths_;
}

}  // namespace quintet::word
