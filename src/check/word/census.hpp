#pragma once

#include <map>
#include <span>
#include <vector>

#include "check/word/tree.hpp"

namespace quintet::check {

/// How often each letter occurs in a word that is rewritten row by row. Counts stop at a cap, which
/// leaves every count below it exact.
class Census {
 public:
  Census(const WordTree& tree, mpz_class cap, Allowance& allowance);

  /// Rewrites the word once, then adds `letters` to it.
  void rewrite(std::span<const std::size_t> letters = {});

  /// Calls `rewrite` with each of `round` in turn, `times` times over, by squaring the matrix of
  /// one round.
  void repeat(const std::vector<std::span<const std::size_t>>& round, const mpz_class& times);

  /// The count of each symbol that occurs once the word is coded.
  [[nodiscard]] std::map<char32_t, mpz_class> symbols() const;

 private:
  using Counts = std::map<std::size_t, mpz_class>;
  using Matrix = std::vector<Counts>;

  Counts product(const Counts& counts, const Matrix& matrix);
  void add(Counts& counts, std::span<const std::size_t> letters);

  const WordTree& tree_;
  mpz_class cap_;
  Allowance& allowance_;
  Matrix rules_;
  Counts counts_;
};

}  // namespace quintet::check
