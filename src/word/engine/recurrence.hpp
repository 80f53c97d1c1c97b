#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quintet/word.hpp"

namespace quintet::word {

/// Coefficients, lowest first, without leading zeros.
using Polynomial = std::vector<Number>;

/// The linear recurrence whose polynomial is the product of x^lap - 1 over some laps. Lengths that
/// grow polynomially obey one. A *shift* is x^n modulo that polynomial: it gives term n of any such
/// sequence as a combination of the first terms.
class Recurrence {
 public:
  /// No laps at all count as one lap of 1.
  explicit Recurrence(std::span<const std::uint32_t> laps);

  [[nodiscard]] std::size_t order() const { return modulus_.size() - 1; }
  [[nodiscard]] std::uint64_t period() const { return period_; }

  /// The shift by `steps`, valid until the next call. Cheap just below the last one asked for.
  const Polynomial& shift(std::uint64_t steps);

  /// The shift by a whole period.
  const Polynomial& period_shift();

  /// One shift after another.
  [[nodiscard]] Polynomial compose(const Polynomial& left, const Polynomial& right) const;

  /// Continues a sequence until it has `count` terms.
  void extend(std::vector<Number>& terms, std::size_t count) const;

 private:
  [[nodiscard]] Polynomial power(std::uint64_t exponent) const;
  void reduce(Polynomial& polynomial) const;

  std::vector<std::uint32_t> laps_;
  Polynomial modulus_{1};
  std::uint64_t period_ = 1;
  Polynomial last_shift_{1};
  std::uint64_t last_steps_ = 0;
  Polynomial period_shift_;
};

}  // namespace quintet::word
