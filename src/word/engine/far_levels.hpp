#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "word/engine/length_table.hpp"
#include "word/engine/quasi_polynomial.hpp"

namespace quintet::word {

/// Lengths at the levels above the table. There each is either exponential, and so past the cap, or
/// a quasi-polynomial in the level.
class FarLevels {
 public:
  /// Requires: from `floor` on, every exponential length is at least `cap`.
  FarLevels(const LengthTable& table, std::uint64_t floor, Number cap);

  /// The length, or some number from the cap up. Valid until the next call.
  const Number& length(Id letter, const Number& level);

  /// The first row with more than `rank` symbols.
  /// Requires: the rows have an endless limit, and are not exponential.
  Number first_row_past(const Number& rank);

  /// Returns how many whole laps of its spine the descent to symbol `rank` of `letter` makes, and
  /// takes the symbols passed off `rank`. At most `Grammar::longest_lap` laps are left after that.
  Number follow_spine(Id letter, const Number& level, Number& rank);

 private:
  struct Known {
    std::optional<QuasiPolynomial> form;
    Number level = -1;
    Number length;
  };

  QuasiPolynomial closed_form(Id letter, std::vector<Number> terms);
  [[nodiscard]] std::vector<Number> own_terms(Id letter) const;
  [[nodiscard]] std::vector<Number> left_terms(Id letter) const;

  const LengthTable& table_;
  const Grammar& grammar_;
  std::uint64_t floor_;
  Number cap_;
  std::vector<Known> known_;
  std::map<std::vector<std::uint32_t>, Recurrence> recurrences_;
};

}  // namespace quintet::word
