#pragma once

#include <cstddef>
#include <cstdint>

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
};

/// Continues `scan` over `size` more columns, with the best kernel that the processor runs.
Scan scan_columns(Scan scan, const char* start, const char* end, std::size_t size);

Scan scan_columns_portable(Scan scan, const char* start, const char* end, std::size_t size);

}  // namespace quintet::lane
