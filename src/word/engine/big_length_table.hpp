#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// The lengths at each level, cut off at a cap that is past machine words. The whole table could
/// take gigabytes, so it keeps a few levels and works out those between them again.
class BigLengthTable {
 public:
  using Lengths = std::vector<Number>;

  BigLengthTable(const LengthTable& table, Number cap, const Control& control);

  struct Top {
    std::uint64_t level;
    bool root_at_cap;
  };

  /// The level at which the table can end: `row` itself, or the first at which the limit's row, or
  /// else every exponential length, has reached the cap.
  /// Throws: LimitError if it lies too high to work through.
  [[nodiscard]] Top find_top(const Row& row) const;

  [[nodiscard]] Lengths level_zero() const;

  /// Visits the lengths at `count` levels, from the highest down to `lowest`.
  void walk_down(Lengths lowest, std::uint64_t count,
                 const std::function<void(const Lengths&)>& visit) const;

 private:
  void advance(Lengths& lengths, Lengths& spare) const;
  void require_affordable(double levels, double bits) const;

  const LengthTable& table_;
  Number cap_;
  const Control& control_;
};

}  // namespace quintet::word
