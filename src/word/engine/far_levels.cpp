#include "word/engine/far_levels.hpp"

#include "word/engine/arithmetic.hpp"
#include "word/engine/room.hpp"

// Every sequence here has index 0 at the level `Grammar::settled`.

namespace quintet::word {

FarLevels::FarLevels(const LengthTable& table, std::uint64_t floor, Number cap)
    : table_(table),
      grammar_(table.grammar()),
      floor_(floor),
      cap_(std::move(cap)),
      known_(grammar_.size()) {}

QuasiPolynomial FarLevels::closed_form(Id letter, std::vector<Number> terms) {
  std::vector<std::uint32_t> laps = grammar_.laps_below(letter);
  if (grammar_[letter].recursion == Recursion::kBranching) laps.push_back(grammar_[letter].lap);
  Recurrence& recurrence = recurrences_.try_emplace(laps, laps).first->second;
  return {recurrence, std::move(terms), grammar_[letter].depth};
}

std::vector<Number> FarLevels::own_terms(Id letter) const {
  const auto& lengths = table_.polynomial_lengths();
  std::vector<Number> terms;
  for (std::size_t level = grammar_.settled; level < lengths.size(); ++level) {
    terms.push_back(lengths[level][letter]);
  }
  return terms;
}

// The symbols to the left of the spine, when it is followed from `letter` all the way down.
std::vector<Number> FarLevels::left_terms(Id letter) const {
  const auto& lengths = table_.polynomial_lengths();
  const std::uint32_t lap = grammar_[letter].lap;
  std::vector<Number> terms(lengths.size());
  for (std::uint32_t step = 1; step <= lap; ++step, letter = grammar_[letter].spine_next()) {
    for (const Term& term : grammar_.terms_of(grammar_[letter].left_of_spine())) {
      for (std::size_t level = step; level < terms.size(); ++level) {
        add_product(terms[level], lengths[level - step][term.letter], term.count);
      }
    }
  }
  for (std::size_t level = lap; level < terms.size(); ++level) terms[level] += terms[level - lap];
  terms.erase(terms.begin(), terms.begin() + grammar_.settled);
  return terms;
}

const Number& FarLevels::length(Id letter, const Number& level) {
  Known& known = known_[letter];
  if (known.level == level) return known.length;
  require_room(2, bit_count(level) + bit_count(cap_));
  known.level = level;
  const std::uint64_t phase = residue(level, grammar_.period);
  if (table_.exponential().has(letter, phase)) {
    known.length = cap_;
  } else if (!table_.nonempty().has(letter, phase)) {
    known.length = 0;
  } else {
    if (!known.form) known.form = closed_form(letter, own_terms(letter));
    known.length = known.form->at(level - grammar_.settled, bit_count(cap_)).value_or(cap_);
  }
  return known.length;
}

Number FarLevels::first_row_past(const Number& rank) {
  const QuasiPolynomial rows = closed_form(grammar_.root, own_terms(grammar_.root));
  return rows.first_reaching(rank + 1, 0, 1) + grammar_.settled;
}

Number FarLevels::follow_spine(Id letter, const Number& level, Number& rank) {
  const std::uint32_t lap = grammar_[letter].lap;
  const std::uint64_t phase = residue(level, grammar_.period);
  const Number most_laps = (level - floor_) / lap;
  // A sibling past the cap on the left ends the run soon, so single steps will do.
  if (most_laps < 2 || table_.exponential().left_of_spine(grammar_, letter, phase)) return 0;
  const std::vector<Number> left = left_terms(letter);
  const QuasiPolynomial on_left = closed_form(letter, left);
  const Number top = level - grammar_.settled;
  const std::size_t rise_bits = bit_count(cap_);
  const std::optional<Number> all_left = on_left.at(top, rise_bits, 1);
  if (!all_left) return 0;

  // The spine's letter at a lower level covers the ranks from all_left - on_left up to, but not
  // including, all_left + rest. Find the lowest level at which that holds `rank`.
  const std::uint64_t start = residue(top, lap);
  Number bottom = top - most_laps * lap;
  if (rank < *all_left) {
    bottom = std::max(bottom, on_left.first_reaching(*all_left - rank, start, lap));
  } else if (!table_.exponential().has(letter, phase)) {
    std::vector<Number> rest = own_terms(letter);
    for (std::size_t at = 0; at < rest.size(); ++at) rest[at] -= left[at];
    const QuasiPolynomial on_rest = closed_form(letter, std::move(rest));
    bottom = std::max(bottom, on_rest.first_reaching(rank - *all_left + 1, start, lap));
  }
  rank -= *all_left - on_left.at(bottom, kSaturated).value();
  return (top - bottom) / lap;
}

}  // namespace quintet::word
