#include "lane/scan.hpp"

#include "lane/alphabet.hpp"

namespace quintet::lane {

Scan scan_columns_portable(Scan scan, const char* start, const char* end, std::size_t size) {
  // No branch depends on a letter: on real lanes it would be mispredicted every few columns.
  std::uint64_t faults = 0;
  std::uint64_t seen = 0;
  for (std::size_t column = 0; column < size; ++column) {
    const std::int64_t upper = meaning_of(start[column]);
    const std::int64_t lower = meaning_of(end[column]);
    const std::int64_t before = scan.balance;
    scan.balance += (upper & kToken) - (lower & kToken);
    const std::int64_t flow = before + scan.balance;
    const std::int64_t rightward = upper | lower;
    const std::int64_t leftward = rightward << 1;
    faults |= (rightward & ((flow >> 63) | leftward)) | (leftward & (-flow >> 63));
    seen |= rightward;
  }
  static_assert(kLeftward << 1 == kRightward);
  scan.blocked |= (faults & kRightward) != 0;
  scan.stray |= (seen & kStray) != 0;
  return scan;
}

}  // namespace quintet::lane
