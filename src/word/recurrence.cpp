#include "word/recurrence.hpp"

#include <bit>
#include <numeric>

#include "word/arithmetic.hpp"

namespace quintet::word {

Recurrence::Recurrence(std::span<const std::uint32_t> laps) {
  for (const std::uint32_t lap : laps) {
    modulus_.insert(modulus_.begin(), lap, Number());
    for (std::size_t at = 0; at + lap < modulus_.size(); ++at) modulus_[at] -= modulus_[at + lap];
    period_ = std::lcm(period_, lap);
  }
  if (laps.empty()) modulus_ = {-1, 1};
}

void Recurrence::reduce(Polynomial& polynomial) const {
  while (!polynomial.empty() && (polynomial.size() > order() || polynomial.back() == 0)) {
    const Number factor = -polynomial.back();
    polynomial.pop_back();
    if (factor == 0) continue;
    const std::size_t first = polynomial.size() - order();
    for (std::size_t at = 0; at < order(); ++at) {
      add_product(polynomial[first + at], factor, modulus_[at]);
    }
  }
}

Polynomial Recurrence::compose(const Polynomial& left, const Polynomial& right) const {
  Polynomial product(left.size() + right.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] == 0) continue;
    for (std::size_t j = 0; j < right.size(); ++j) add_product(product[i + j], left[i], right[j]);
  }
  reduce(product);
  return product;
}

Polynomial Recurrence::power(std::uint64_t exponent) const {
  Polynomial result{1};
  for (std::uint64_t bit = std::bit_floor(exponent); bit > 0; bit /= 2) {
    result = compose(result, result);
    if ((exponent & bit) == 0) continue;
    result.emplace(result.begin());
    reduce(result);
  }
  return result;
}

const Polynomial& Recurrence::shift(std::uint64_t steps) {
  if (steps > last_steps_ || last_steps_ - steps > 4 * order()) {
    last_shift_ = power(steps);
    last_steps_ = steps;
  }
  // The modulus ends in 1 or -1, so a multiple of it makes any polynomial divisible by x.
  for (; last_steps_ > steps; --last_steps_) {
    const Number factor = -last_shift_[0] * modulus_[0];
    last_shift_.resize(modulus_.size());
    for (std::size_t at = 0; at <= order(); ++at)
      add_product(last_shift_[at], factor, modulus_[at]);
    last_shift_.erase(last_shift_.begin());
    reduce(last_shift_);
  }
  return last_shift_;
}

const Polynomial& Recurrence::period_shift() {
  if (period_shift_.empty()) period_shift_ = power(period_);
  return period_shift_;
}

void Recurrence::extend(std::vector<Number>& terms, std::size_t count) const {
  while (terms.size() < count) {
    Number sum;
    const std::size_t first = terms.size() - order();
    for (std::size_t at = 0; at < order(); ++at) add_product(sum, modulus_[at], terms[first + at]);
    terms.emplace_back(-sum);
  }
}

}  // namespace quintet::word
