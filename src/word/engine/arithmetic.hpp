#pragma once

#include <cstdint>
#include <limits>

#include "quintet/word.hpp"

namespace quintet::word {

static_assert(sizeof(unsigned long) == sizeof(std::uint64_t), "GMP must take 64-bit words");

/// Stands for every length that a machine word cannot hold.
inline constexpr std::uint64_t kSaturated = std::numeric_limits<std::uint64_t>::max();

inline std::uint64_t saturating_add(std::uint64_t left, std::uint64_t right) {
  return left + right < left ? kSaturated : left + right;
}

inline std::uint64_t saturating_multiply(std::uint64_t left, std::uint64_t right) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? kSaturated : product;
}

/// Requires: `number` >= 0.
inline std::uint64_t saturated(const Number& number) {
  return number.fits_ulong_p() ? number.get_ui() : kSaturated;
}

inline std::size_t bit_count(const Number& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

inline std::uint64_t residue(const Number& number, std::uint64_t modulus) {
  return mpz_fdiv_ui(number.get_mpz_t(), modulus);
}

/// `sum += left * right`, without the temporary that GMP's operators would make.
inline void add_product(Number& sum, const Number& left, const Number& right) {
  mpz_addmul(sum.get_mpz_t(), left.get_mpz_t(), right.get_mpz_t());
}

inline void add_product(Number& sum, const Number& left, std::uint64_t right) {
  if (right == 1) {
    sum += left;
  } else {
    mpz_addmul_ui(sum.get_mpz_t(), left.get_mpz_t(), right);
  }
}

/// Turns C(n, k - 1) into C(n, k).
inline void next_binomial(Number& binomial, const Number& n, std::size_t k) {
  binomial *= n - (k - 1);
  mpz_divexact_ui(binomial.get_mpz_t(), binomial.get_mpz_t(), k);
}

}  // namespace quintet::word
