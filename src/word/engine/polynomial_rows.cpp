#include "word/engine/polynomial_rows.hpp"

#include <algorithm>

#include "word/engine/arithmetic.hpp"
#include "word/engine/recurrence.hpp"
#include "word/engine/room.hpp"

namespace quintet::word {
namespace {

/// The linear map from one row's counts to the next row's. After the letters come the places on
/// the spine, each of which yields its left siblings and the next place.
class RowMap {
 public:
  RowMap(const Grammar& grammar, std::optional<Id> spine) {
    for (const Node& node : grammar.nodes) {
      yields_.push_back(node.recursion == Recursion::kBranching ? std::vector<Term>() : node.terms);
    }
    const std::size_t lap = spine ? grammar[*spine].lap : 0;
    for (std::size_t step = 1; step <= lap; ++step, spine = grammar[*spine].spine_next()) {
      yields_.push_back(grammar.terms_of(grammar[*spine].left_of_spine()));
      yields_.back().push_back({static_cast<Id>(grammar.size() + step % lap), 1});
    }
  }

  [[nodiscard]] Counts next(const Counts& counts) const {
    require_room(2 * counts.size(), widest_bits(counts));
    Counts result(counts.size());
    for (std::size_t at = 0; at < counts.size(); ++at) {
      if (counts[at] == 0) continue;
      for (const Term& term : yields_[at]) add_product(result[term.letter], counts[at], term.count);
    }
    return result;
  }

  [[nodiscard]] Counts shifted(const Counts& counts, const Polynomial& shift) const {
    Counts sum(counts.size());
    for (std::size_t power = shift.size(); power-- > 0;) {
      sum = next(sum);
      for (std::size_t at = 0; at < sum.size(); ++at)
        add_product(sum[at], counts[at], shift[power]);
    }
    return sum;
  }

 private:
  std::vector<std::vector<Term>> yields_;
};

}  // namespace

Counts after_polynomial_rows(const Grammar& grammar, Counts counts, const Number& rows,
                             std::optional<Id> spine, const Control& control) {
  const RowMap map(grammar, spine);
  std::vector<std::uint32_t> laps = grammar.laps_below(grammar.root);
  if (spine) {
    laps.push_back(grammar[*spine].lap);
    counts.resize(grammar.size() + laps.back());
    counts[grammar.size()] = 1;
  }
  // The counts obey the recurrence only after the first `settled` rows.
  for (std::size_t row = 0; row < grammar.settled; ++row) counts = map.next(counts);
  const Number rest = rows - grammar.settled;
  Recurrence recurrence(laps);
  const Number periods = rest / recurrence.period();

  // Newton's series over whole periods. No difference is negative, so cutting off is safe.
  Counts difference = map.shifted(counts, recurrence.shift(residue(rest, recurrence.period())));
  Counts sum = difference;
  Number binomial = 1;
  for (std::size_t order = 1; order < laps.size() && periods >= order; ++order) {
    control.throw_if_cancelled();
    const Counts later = map.shifted(difference, recurrence.period_shift());
    if (later == difference) break;
    if (bit_count(binomial) <= kAnswerBits) next_binomial(binomial, periods, order);
    // A count that is still 0 takes no room.
    const auto growing =
        std::ranges::count_if(later, [](const Number& count) { return count != 0; });
    require_room(growing, widest_bits(later) + bit_count(binomial));
    for (std::size_t at = 0; at < sum.size(); ++at) {
      difference[at] = later[at] - difference[at];
      add_product(sum[at], difference[at], binomial);
    }
  }
  sum.resize(grammar.size());
  for (Number& count : sum) {
    if (bit_count(count) > kAnswerBits) count = Number(1) << kAnswerBits;
  }
  return sum;
}

}  // namespace quintet::word
