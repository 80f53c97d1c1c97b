#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/verdict.hpp"
#include "check/word/reference.hpp"

// Each checker throws Fault if its claim is false. Positions count from 1, and indexes from 0.

namespace quintet::check {

/// A row of a system; without a number, the limit.
struct WordRow {
  WordSystem system{};
  std::optional<mpz_class> number{};
  double effort = 1;  ///< Scales the work that a check may take, by default a few seconds.
};

/// Which child is taken in each row, beginning with a letter of the start word.
struct WordDescent {
  struct Leg {
    std::vector<std::size_t> children{};
    mpz_class times = 1;
  };

  mpz_class row{};
  std::vector<Leg> legs{};
  std::size_t offset = 0;  ///< Into the coding of the last letter.
};

Verdict check_symbol(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                     char32_t symbol);

/// `descent` leads to `position`, the first of `symbols`.
Verdict check_slice(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                    const std::u32string& symbols);

Verdict check_counts(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                     const std::map<char32_t, mpz_class>& counts);

/// That occurrence `k` of `symbol` is at `position`.
Verdict check_occurrence(const WordRow& row, char32_t symbol, const mpz_class& k,
                         const WordDescent& descent, const mpz_class& position);

/// No `length` claims an endless limit.
Verdict check_row_length(const WordRow& row, const std::optional<mpz_class>& length);

}  // namespace quintet::check
