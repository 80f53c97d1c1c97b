#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "word/engine/recurrence.hpp"

namespace quintet::word {

/// The closed form of a sequence that counts lines of descent and obeys a Recurrence. At index
/// r + period · u it is the sum of c(r, e) · C(u, e) over e, and no c is negative, so each residue
/// rises, and ever faster.
class QuasiPolynomial {
 public:
  /// Requires: `recurrence` outlives this, `terms` are its first `order()` or more, and the degree
  /// is below `degree_bound`.
  QuasiPolynomial(Recurrence& recurrence, std::vector<Number> terms, std::size_t degree_bound);

  /// Term `index`, or nothing if it is sure to have more than `bits` bits. With a `slack` of 1,
  /// that bound applies to the term's rise over one period instead.
  [[nodiscard]] std::optional<Number> at(const Number& index, std::size_t bits,
                                         std::size_t slack = 0) const;

  /// The first of the indexes `start`, `start + stride`, ... whose term is at least `target`.
  /// Requires: there is one, those terms never fall, and `start` < `stride`, which divides the
  /// period.
  [[nodiscard]] Number first_reaching(const Number& target, std::uint64_t start,
                                      std::uint64_t stride) const;

 private:
  /// c(r, 0), c(r, 1), ... for the shift by r.
  [[nodiscard]] std::vector<Number> coefficients(const Polynomial& shift) const;

  Recurrence* recurrence_;
  std::vector<std::vector<Number>> differences_;  ///< c(r, e) by e, for the first few r.
};

}  // namespace quintet::word
