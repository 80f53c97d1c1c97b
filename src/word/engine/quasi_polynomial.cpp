#include "word/engine/quasi_polynomial.hpp"

#include <bit>
#include <span>

#include "word/engine/arithmetic.hpp"
#include "word/engine/room.hpp"

namespace quintet::word {
namespace {

Number shifted_term(const Polynomial& shift, std::span<const Number> terms) {
  Number sum;
  for (std::size_t at = 0; at < shift.size(); ++at) add_product(sum, shift[at], terms[at]);
  return sum;
}

Number binomial_sum(std::span<const Number> coefficients, const Number& u) {
  Number sum;
  Number binomial = 1;
  for (std::size_t e = 0; e < coefficients.size(); ++e) {
    if (e > 0) next_binomial(binomial, u, e);
    add_product(sum, coefficients[e], binomial);
  }
  return sum;
}

/// The least u whose sum is at least `target`. Requires: there is one.
Number first_root(std::span<const Number> coefficients, const Number& target) {
  if (binomial_sum(coefficients, 0) >= target) return 0;
  // The leading term alone gets there by this u.
  const std::size_t degree = coefficients.size() - 1;
  Number u = target * Number::factorial(degree) / coefficients.back();
  mpz_root(u.get_mpz_t(), u.get_mpz_t(), degree);
  u += degree + 1;
  // Newton's method from above, which never overshoots on a convex function.
  for (;;) {
    const Number excess = binomial_sum(coefficients, u) - target;
    const Number rise = binomial_sum(coefficients.subspan(1), u - 1);
    if (excess < rise) return u;
    u -= excess / rise;
  }
}

}  // namespace

QuasiPolynomial::QuasiPolynomial(Recurrence& recurrence, std::vector<Number> terms,
                                 std::size_t degree_bound)
    : recurrence_(&recurrence) {
  const std::size_t order = recurrence.order();
  terms.resize(order);
  differences_.push_back(terms);
  while (differences_.size() < degree_bound) {
    const Polynomial& shift = recurrence.period_shift();
    require_room(3 * order, widest_bits(terms) + widest_bits(shift));
    recurrence.extend(terms, order + shift.size() - 1);
    for (std::size_t at = 0; at < order; ++at) {
      terms[at] = shifted_term(shift, std::span(terms).subspan(at)) - terms[at];
    }
    terms.resize(order);
    // No residue is as large as the period, so the later terms are never read.
    const auto kept = static_cast<std::ptrdiff_t>(std::min(order, recurrence.period()));
    differences_.emplace_back(terms.begin(), terms.begin() + kept);
  }
}

std::vector<Number> QuasiPolynomial::coefficients(const Polynomial& shift) const {
  std::vector<Number> result;
  result.reserve(differences_.size());
  for (const std::vector<Number>& terms : differences_)
    result.push_back(shifted_term(shift, terms));
  while (!result.empty() && result.back() == 0) result.pop_back();
  return result;
}

std::optional<Number> QuasiPolynomial::at(const Number& index, std::size_t bits,
                                          std::size_t slack) const {
  const std::uint64_t period = recurrence_->period();
  const std::vector<Number> of_residue = coefficients(recurrence_->shift(residue(index, period)));
  const Number u = index / period;
  // C(u, e) is at least (u / e)^e, and e is at most 2^8.
  constexpr std::size_t kLostBits = 10;
  if (of_residue.size() > slack && bit_count(u) > kLostBits &&
      (of_residue.size() - 1 - slack) * (bit_count(u) - kLostBits) > bits) {
    return std::nullopt;
  }
  return binomial_sum(of_residue, u);
}

Number QuasiPolynomial::first_reaching(const Number& target, std::uint64_t start,
                                       std::uint64_t stride) const {
  const std::uint64_t period = recurrence_->period();
  Polynomial shift = recurrence_->shift(start);
  Number u = first_root(coefficients(shift), target);
  if (u == 0) return start;
  --u;

  // Within the period before, find the last index that falls short, one bit at a time.
  const std::uint64_t most_strides = period / stride - 1;
  std::vector<Polynomial> leaps;
  while (leaps.size() < std::bit_width(most_strides)) {
    leaps.push_back(leaps.empty() ? recurrence_->shift(stride)
                                  : recurrence_->compose(leaps.back(), leaps.back()));
  }
  std::uint64_t strides = 0;
  for (; !leaps.empty(); leaps.pop_back()) {
    const std::uint64_t further = strides + (std::uint64_t{1} << (leaps.size() - 1));
    if (further > most_strides) continue;
    Polynomial tried = recurrence_->compose(shift, leaps.back());
    if (binomial_sum(coefficients(tried), u) >= target) continue;
    shift = std::move(tried);
    strides = further;
  }
  return u * period + start + (strides + 1) * stride;
}

}  // namespace quintet::word
