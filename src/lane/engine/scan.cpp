#include "lane/engine/scan.hpp"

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

}  // namespace quintet::lane
