#include "word/engine/big_length_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "word/engine/arithmetic.hpp"
#include "word/engine/growth_estimate.hpp"
#include "word/engine/room.hpp"

namespace quintet::word {

BigLengthTable::BigLengthTable(const LengthTable& table, Number cap, const Control& control)
    : table_(table), cap_(std::move(cap)), control_(control) {}

BigLengthTable::Lengths BigLengthTable::level_zero() const {
  return {table_.weights().begin(), table_.weights().end()};
}

void BigLengthTable::advance(Lengths& lengths, Lengths& spare) const {
  control_.throw_if_cancelled();
  for (std::size_t letter = 0; letter < lengths.size(); ++letter) {
    Number& length = spare[letter];
    std::span<const Term> terms = table_.grammar()[letter].terms;
    if (terms.size() >= 2 && terms[0].count == 1 && terms[1].count == 1) {
      length = lengths[terms[0].letter] + lengths[terms[1].letter];  // One pass in place of two.
      terms = terms.subspan(2);
    } else {
      length = 0;
    }
    for (const Term& term : terms) {
      add_product(length, lengths[term.letter], term.count);
    }
    if (length > cap_) length = cap_;
  }
  lengths.swap(spare);
}

void BigLengthTable::require_affordable(double levels, double bits) const {
  const Grammar& grammar = table_.grammar();
  std::size_t longest_image = 0;
  for (Id letter = 0; letter < grammar.root; ++letter) {
    if (!grammar[letter].useful) continue;
    longest_image = std::max(longest_image, grammar[letter].image.size());
  }
  // The table is worked through several times, and an image is scanned once, half way on average.
  if (GrowthEstimate::affordable(levels, grammar.level_cost + longest_image / 8, bits)) return;
  throw LimitError(fmt::format(
      "the table of lengths is too large: these rules need at least {:.0f} levels of {} letters to "
      "reach a position of {} digits; try a smaller one",
      levels, grammar.root, Number(cap_ - 1).get_str().size()));
}

BigLengthTable::Top BigLengthTable::find_top(const Row& row) const {
  const Id root = table_.grammar().root;
  const std::uint64_t last = row.number() ? saturated(*row.number()) : kSaturated;
  const auto goal = static_cast<double>(bit_count(cap_));
  require_room(2 * table_.grammar().size(), bit_count(cap_));
  Lengths lengths = level_zero();
  Lengths spare(lengths.size());
  GrowthEstimate growth(table_.grammar());
  for (std::uint64_t level = 1;; ++level) {
    advance(lengths, spare);
    const bool root_at_cap = lengths[root] == cap_;
    const IdSet exponential = table_.exponential().at(level);
    const Number* shortest = &cap_;
    for (Id letter = row.number() ? 0 : root; letter <= root; ++letter) {
      if (exponential[letter] && lengths[letter] < *shortest) shortest = &lengths[letter];
    }
    if (level == last || (root_at_cap && !row.number()) ||
        (shortest == &cap_ && level >= table_.height())) {
      return {level, root_at_cap};
    }
    const std::size_t bits = bit_count(*shortest);
    if (growth.tick() && growth.observe(bits)) {
      const double to_go = std::min((goal - static_cast<double>(bits)) / growth.greatest_rate(),
                                    static_cast<double>(last - level));
      const double levels = static_cast<double>(level) + to_go;
      const auto longest = static_cast<double>(bit_count(std::ranges::max(lengths)));
      require_affordable(levels, std::min(goal, longest * levels / static_cast<double>(level)) / 2);
    }
  }
}

void BigLengthTable::walk_down(Lengths lowest, std::uint64_t count,
                               const std::function<void(const Lengths&)>& visit) const {
  if (count == 1) return visit(lowest);
  constexpr std::size_t kKeptBytes = 32 << 20;  // At each depth of the recursion.
  const std::size_t level_bytes = lowest.size() * (bit_count(cap_) / 8 + 32);
  const std::uint64_t most_kept = std::clamp<std::size_t>(kKeptBytes / level_bytes, 2, 256);
  const std::uint64_t stride = (count + most_kept - 1) / most_kept;
  require_room((std::min(count, most_kept) + 2) * lowest.size(), bit_count(cap_));
  std::vector<Lengths> kept{lowest};
  Lengths spare(lowest.size());
  while (kept.size() * stride < count) {
    for (std::uint64_t step = 0; step < stride; ++step) advance(lowest, spare);
    kept.push_back(lowest);
  }
  for (; !kept.empty(); kept.pop_back()) {
    const std::uint64_t first = (kept.size() - 1) * stride;
    walk_down(std::move(kept.back()), std::min(stride, count - first), visit);
  }
}

}  // namespace quintet::word
