#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lane/engine/alphabet.hpp"

namespace quintet::lane {

/// All that must be remembered of the columns read so far.
///
/// The balance at a border between columns is the number of tokens that must cross it: rightwards
/// if positive, leftwards if negative. So one lane can become the other exactly when no `R` stands
/// beside a negative balance and no `L` beside a positive one, no column holds both letters, and
/// the balance ends at 0.
struct Scan {
  std::int64_t balance = 0;  ///< Tokens of the start, less tokens of the end.
  bool blocked = false;      ///< Some column broke the rule.
  bool stray = false;        ///< Some byte was no letter; the other fields then mean nothing.

  /// The answer, once all columns have been read.
  [[nodiscard]] bool is_reachable() const { return !blocked && balance == 0; }
};

/// What a column does to the balance, and the bounds that the balance must then be within.
struct ColumnRule {
  std::int64_t change = 0;
  std::int64_t lowest = INT64_MIN;
  std::int64_t highest = INT64_MAX;
};

/// A column is its meaning in the start, plus so many times its meaning in the end.
inline constexpr int kEndScale = 4;

inline constexpr std::array<ColumnRule, 16> kColumnRules = [] {
  std::array<ColumnRule, 16> rules{};
  const auto rule = [&](char start, char end) -> ColumnRule& {
    return rules[meaning_of(start) + kEndScale * meaning_of(end)];
  };
  rule('R', 'X') = {.change = 1, .lowest = 1};
  rule('X', 'R') = {.change = -1, .lowest = 0};
  rule('R', 'R') = {.lowest = 0};
  rule('L', 'X') = {.change = 1, .highest = 0};
  rule('X', 'L') = {.change = -1, .highest = -1};
  rule('L', 'L') = {.highest = 0};
  rule('R', 'L') = rule('L', 'R') = {.lowest = 1, .highest = -1};
  return rules;
}();

/// Continues `scan` over more columns, with the best kernel that the processor runs.
/// Requires: `start` and `end` are equally long.
Scan scan_columns(Scan scan, std::string_view start, std::string_view end);

/// The likely balance before these columns, if they lie within a reachable pair. It is nearly
/// always right when both letters occur early on, since the balance is 0 between an `R` and an `L`.
/// Bytes that are no letters count as empty cells.
std::int64_t guess_opening_balance(std::string_view start, std::string_view end);

Scan scan_columns_portable(Scan scan, std::string_view start, std::string_view end);

}  // namespace quintet::lane
