#include "word/engine/length_table.hpp"

#include <algorithm>

#include "word/engine/arithmetic.hpp"
#include "word/engine/room.hpp"

namespace quintet::word {
namespace {

std::vector<std::uint64_t> weigh(const Grammar& grammar, std::optional<Letter> only) {
  std::vector<std::uint64_t> weights(grammar.size());
  for (std::size_t letter = 0; letter < grammar.size(); ++letter) {
    if (!grammar[letter].useful) continue;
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

LengthTable::LengthTable(const Grammar& grammar, std::optional<Letter> only)
    : grammar_(grammar),
      weights_(weigh(grammar, only)),
      exponential_(grammar, weights_, PeriodicLetters::Spines::kBranching),
      nonempty_(grammar, weights_, PeriodicLetters::Spines::kAll),
      height_(find_height()),
      table_((height_ + 1) * grammar.size()) {
  std::ranges::copy(weights_, table_.begin());
  for (std::uint64_t level = 0; level < height_; ++level) {
    next_machine_level(grammar, lengths(level), &table_[(level + 1) * grammar.size()]);
  }
}

// A letter in either periodic set has a child in that set one level down. So once the lengths agree
// with the sets at one level, they agree at every level above.
std::uint64_t LengthTable::find_height() const {
  std::vector<std::uint64_t> current = weights_;
  std::vector<std::uint64_t> next(current.size());
  for (std::uint64_t level = 0;; ++level) {
    const IdSet exponential = exponential_.at(level);
    const IdSet nonempty = nonempty_.at(level);
    bool reached = level >= grammar_.settled;
    for (std::size_t letter = 0; reached && letter < current.size(); ++letter) {
      reached = current[letter] >= (exponential[letter] ? kSaturated : nonempty[letter] ? 1 : 0);
    }
    if (reached) return level;
    next_machine_level(grammar_, current.data(), next.data());
    current.swap(next);
  }
}

const std::vector<std::vector<Number>>& LengthTable::polynomial_lengths() const {
  std::call_once(polynomial_lengths_made_, [this] {
    const std::size_t letters = grammar_.size();
    std::vector<std::vector<Number>> levels(letters + 1, std::vector<Number>(letters));
    for (std::size_t level = 0; level < levels.size(); ++level) {
      require_room(letters, level == 0 ? 0 : widest_bits(levels[level - 1]));
      for (std::size_t letter = 0; letter < letters; ++letter) {
        if (grammar_[letter].recursion == Recursion::kBranching) continue;
        if (level == 0) {
          levels[0][letter] = weights_[letter];
          continue;
        }
        for (const Term& term : grammar_[letter].terms) {
          add_product(levels[level][letter], levels[level - 1][term.letter], term.count);
        }
      }
    }
    polynomial_lengths_ = std::move(levels);
  });
  return polynomial_lengths_;
}

}  // namespace quintet::word
