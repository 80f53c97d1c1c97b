#include "word/engine/letter_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "word/engine/arithmetic.hpp"
#include "word/engine/growth_estimate.hpp"
#include "word/engine/polynomial_rows.hpp"
#include "word/engine/room.hpp"
#include "word/engine/wording.hpp"

namespace quintet::word {
namespace {

[[noreturn]] void refuse_answer() {
  throw LimitError(
      fmt::format("the answer has more than {} digits, which is the limit", kMaxAnswerDigits));
}

/// Carries counts of letters down from row to row.
class LetterCounter {
 public:
  LetterCounter(const LengthTable& table, const Number& level, const Control& control)
      : table_(table),
        grammar_(table.grammar()),
        control_(control),
        level_(level),
        phase_(residue(level, grammar_.period)),
        counts_(grammar_.size()),
        spare_(grammar_.size()),
        growth_(grammar_) {}

  Counts& counts() { return counts_; }

  /// Goes down one row, and adds `passed` to the counts there.
  void step(std::span<const Id> passed) {
    control_.throw_if_cancelled();
    if (steps_++ % kStepsAhead == 0) {
      require_room(2 * counts_.size(), widest_bits(counts_) + kStepsAhead * kMostBitsGained);
    }
    for (Number& count : spare_) count = 0;
    for (std::size_t letter = 0; letter < counts_.size(); ++letter) {
      if (counts_[letter] == 0) continue;
      for (const Term& term : grammar_[letter].terms) {
        add_product(spare_[term.letter], counts_[letter], term.count);
      }
    }
    counts_.swap(spare_);
    for (const Id letter : passed) ++counts_[letter];
    --level_;
    phase_ = (phase_ == 0 ? grammar_.period : phase_) - 1;
    watch_growth();
  }

  /// Goes down `rows` rows, whole laps of `spine` if there is one.
  void run(const Number& rows, std::optional<Id> spine) {
    if (rows > 4 * grammar_.size() && !exponential_ &&
        !(spine && table_.exponential().left_of_spine(grammar_, *spine, phase_))) {
      counts_ = after_polynomial_rows(grammar_, std::move(counts_), rows, spine, control_);
      level_ -= rows;
      phase_ = residue(level_, grammar_.period);
      return;
    }
    for (std::uint64_t left = saturated(rows); left > 0; --left) {
      step(spine ? grammar_[*spine].left_of_spine() : std::span<const Id>());
      if (spine) spine = grammar_[*spine].spine_next();
    }
  }

 private:
  static constexpr std::size_t kStepsAhead = 64;
  static constexpr std::size_t kMostBitsGained = std::bit_width(kMaxRulesLength);  // In one step.

  void watch_growth() {
    const IdSet exponential = table_.exponential().at(phase_);
    std::size_t bits = 0;
    for (std::size_t letter = 0; letter < counts_.size(); ++letter) {
      if (counts_[letter] == 0) continue;
      if (exponential[letter]) {
        bits = std::max(bits, bit_count(counts_[letter]));
      } else if (grammar_[letter].recursion == Recursion::kBranching) {
        counts_[letter] = 0;  // It would multiply, only for the coding to erase it all.
      }
    }
    exponential_ = bits > 0;
    if (!exponential_ || !growth_.tick() || !growth_.observe(bits)) return;
    const auto levels = static_cast<double>(saturated(level_));
    const double gain = levels * growth_.least_rate();
    if (static_cast<double>(bits) + gain > kAnswerBits) refuse_answer();
    if (!GrowthEstimate::affordable(levels, grammar_.level_cost,
                                    static_cast<double>(bits) + gain / 2)) {
      throw LimitError(fmt::format(
          "the answer is too large to work out: at least {:.0f} digits, over {} more rows of {} "
          "letters",
          (static_cast<double>(bits) + gain) * 0.30103, brief(level_), grammar_.root));
    }
  }

  const LengthTable& table_;
  const Grammar& grammar_;
  const Control& control_;
  Number level_;
  std::uint64_t phase_;
  std::uint64_t steps_ = 0;
  Counts counts_;
  Counts spare_;
  bool exponential_ = false;  ///< Whether any counted letter grows exponentially.
  GrowthEstimate growth_;
};

/// Requires: one plain leg, in a row whose length fits a machine word. Counts of letters that have
/// no weight may wrap around, and never flow into one that has.
Counts machine_letters_before(const Grammar& grammar, const Leg& leg) {
  std::vector<std::uint64_t> counts(grammar.size());
  std::vector<std::uint64_t> next(grammar.size());
  Id letter = grammar.root;
  for (const std::uint32_t child : leg.children) {
    std::ranges::fill(next, 0);
    for (std::size_t at = 0; at < counts.size(); ++at) {
      for (const Term& term : grammar[at].terms) next[term.letter] += counts[at] * term.count;
    }
    const std::vector<Id>& image = grammar[letter].image;
    for (const Id passed : std::span(image).first(child)) ++next[passed];
    letter = image[child];
    counts.swap(next);
  }
  return {counts.begin(), counts.end()};
}

std::uint64_t machine_row_length(const LengthTable& table, const Number& row) {
  return row > table.height() ? kSaturated : table.lengths(row.get_ui())[table.grammar().root];
}

}  // namespace

std::vector<Number> letters_before(const LengthTable& table, const Descent& descent,
                                   const Control& control) {
  const Grammar& grammar = table.grammar();
  if (descent.legs.size() == 1 && machine_row_length(table, descent.row) != kSaturated) {
    return machine_letters_before(grammar, descent.legs[0]);
  }
  LetterCounter counter(table, descent.row, control);
  Id letter = grammar.root;
  for (const Leg& leg : descent.legs) {
    if (leg.times != 1) {
      counter.run(leg.times * leg.children.size(), letter);
      continue;
    }
    for (const std::uint32_t child : leg.children) {
      counter.step(std::span(grammar[letter].image).first(child));
      letter = grammar[letter].image[child];
    }
  }
  return std::move(counter.counts());
}

Number row_length(const LengthTable& table, const Number& row, const Control& control) {
  if (const std::uint64_t length = machine_row_length(table, row); length != kSaturated) {
    return length;
  }
  LetterCounter counter(table, row, control);
  counter.step(table.grammar()[table.grammar().root].image);
  counter.run(row - 1, std::nullopt);
  return total_weight(table, counter.counts(), 0);
}

Number total_weight(const LengthTable& table, const std::vector<Number>& counts,
                    std::size_t extra) {
  Number total = extra;
  for (std::size_t letter = 0; letter < counts.size(); ++letter) {
    add_product(total, counts[letter], table.weights()[letter]);
  }
  if (longer_than(total, kMaxAnswerDigits)) refuse_answer();
  return total;
}

}  // namespace quintet::word
