#include "word/engine/recurrence.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "word/engine/arithmetic.hpp"
#include "word/engine/room.hpp"

namespace quintet::word {
namespace {

/// The polynomial's value at 2^bits.
Number packed(std::span<const Number> polynomial, std::size_t bits) {
  if (polynomial.size() == 1) return polynomial[0];
  const std::size_t half = polynomial.size() / 2;
  return packed(polynomial.first(half), bits) +
         (packed(polynomial.subspan(half), bits) << half * bits);
}

/// Undoes `packed`. Requires: every coefficient, with its sign, fits `bits` with a bit to spare.
void unpack(const Number& value, std::span<Number> polynomial, std::size_t bits) {
  if (polynomial.size() == 1) {
    polynomial[0] = value;
    return;
  }
  const std::size_t half = polynomial.size() / 2;
  const Number high = ((value >> (half * bits - 1)) + 1) >> 1;  // Rounded to the nearest.
  unpack(value - (high << half * bits), polynomial.first(half), bits);
  unpack(high, polynomial.subspan(half), bits);
}

/// One product of two long numbers, which GMP makes faster than the products of all pairs.
Polynomial polynomial_product(const Polynomial& left, const Polynomial& right) {
  const std::size_t bits = widest_bits(left) + widest_bits(right) + std::bit_width(left.size()) + 2;
  constexpr std::size_t kCopies = 8;  // Packing, multiplying and reducing each hold a few.
  require_room(kCopies * (left.size() + right.size()), bits);
  Polynomial product(left.size() + right.size() - 1);
  unpack(packed(left, bits) * packed(right, bits), product, bits);
  return product;
}

/// Multiplies by x^lap - 1.
void multiply_by_lap(Polynomial& polynomial, std::size_t lap) {
  polynomial.insert(polynomial.begin(), lap, Number());
  for (std::size_t at = lap; at < polynomial.size(); ++at) polynomial[at - lap] -= polynomial[at];
}

/// Divides by x^lap - 1, and drops the remainder. Requires: a degree of at least `lap`.
void divide_by_lap(Polynomial& polynomial, std::size_t lap) {
  for (std::size_t at = polynomial.size(); at-- > 2 * lap;) polynomial[at - lap] += polynomial[at];
  polynomial.erase(polynomial.begin(), polynomial.begin() + static_cast<std::ptrdiff_t>(lap));
}

}  // namespace

Recurrence::Recurrence(std::span<const std::uint32_t> laps) : laps_(laps.begin(), laps.end()) {
  if (laps_.empty()) laps_ = {1};
  for (const std::uint32_t lap : laps_) {
    multiply_by_lap(modulus_, lap);
    period_ = std::lcm(period_, lap);
  }
}

void Recurrence::reduce(Polynomial& polynomial) const {
  if (polynomial.size() > order()) {
    Polynomial multiple = polynomial;
    for (const std::uint32_t lap : laps_) divide_by_lap(multiple, lap);
    for (const std::uint32_t lap : laps_) multiply_by_lap(multiple, lap);
    polynomial.resize(order());
    for (std::size_t at = 0; at < order(); ++at) polynomial[at] -= multiple[at];
  }
  while (polynomial.back() == 0) polynomial.pop_back();  // No power of x reduces to 0.
}

Polynomial Recurrence::compose(const Polynomial& left, const Polynomial& right) const {
  Polynomial product = polynomial_product(left, right);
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
