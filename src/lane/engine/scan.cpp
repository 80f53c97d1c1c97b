#include "lane/engine/scan.hpp"

#include <algorithm>

namespace quintet::lane {

Scan scan_columns_portable(Scan scan, std::string_view start, std::string_view end) {
  // No branch depends on a letter: on real lanes it would be mispredicted every few columns.
  std::size_t seen = 0;
  for (std::size_t index = 0; index < start.size(); ++index) {
    const std::size_t column = meaning_of(start[index]) + kEndScale * meaning_of(end[index]);
    const ColumnRule& rule = kColumnRules[column % kColumnRules.size()];
    scan.balance += rule.change;
    if (scan.balance < rule.lowest || scan.balance > rule.highest) [[unlikely]]
      scan.blocked = true;
    seen |= column;
  }
  scan.stray |= seen >= kStray;
  return scan;
}

std::int64_t guess_opening_balance(std::string_view start, std::string_view end) {
  constexpr std::size_t kMostColumns = 1 << 14;
  const std::size_t columns = std::min({start.size(), end.size(), kMostColumns});
  // Each column's bounds, less the change so far, are bounds on the opening balance.
  std::int64_t change = 0;
  std::int64_t lowest = INT64_MIN;
  std::int64_t highest = INT64_MAX;
  for (std::size_t index = 0; index < columns && lowest < highest; ++index) {
    const std::size_t column = meaning_of(start[index]) + kEndScale * meaning_of(end[index]);
    const ColumnRule& rule = kColumnRules[column % kColumnRules.size()];
    change += rule.change;
    if (rule.lowest != INT64_MIN) lowest = std::max(lowest, rule.lowest - change);
    if (rule.highest != INT64_MAX) highest = std::min(highest, rule.highest - change);
  }
  return std::max(lowest, std::min<std::int64_t>(0, highest));
}

}  // namespace quintet::lane
