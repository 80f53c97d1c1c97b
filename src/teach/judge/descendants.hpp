#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

namespace quintet::cli::judge {

struct Usage {
  /// Memory in use. Address space that is only reserved does not count.
  std::uint64_t bytes = 0;
  /// The longest that any process has waited for a free core since the last sample.
  double seconds_queued = 0;
};

/// The processes below one that adopts orphans, as /proc shows them.
class Descendants {
 public:
  explicit Descendants(pid_t root) : root_(root) {}

  std::vector<pid_t> list();
  Usage sample();

 private:
  pid_t root_;
  std::map<pid_t, pid_t> parents_;  // Read again only when a parent has gone.
  std::map<pid_t, std::uint64_t> nanoseconds_queued_;
};

}  // namespace quintet::cli::judge
