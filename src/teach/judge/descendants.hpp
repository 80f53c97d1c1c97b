#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

namespace quintet::cli::judge {

/// What the scheduler has recorded of one thread.
struct ThreadTime {
  double running = 0;
  double queued = 0;  ///< The seconds that it waited for a free core.
};

using ThreadTimes = std::map<pid_t, ThreadTime>;

struct Usage {
  /// Memory in use. Address space that is only reserved does not count.
  std::uint64_t bytes = 0;
  /// Since the last sample. The waits of the thread that samples are here too, since a program
  /// cannot go on until it is fed and heard.
  ThreadTimes times{};
};

/// The processes below one that adopts orphans, as /proc shows them.
class Descendants {
 public:
  explicit Descendants(pid_t root) : root_(root) {}

  Usage sample();

 private:
  std::vector<pid_t> list();

  pid_t root_;
  std::map<pid_t, pid_t> parents_;  // Read again only when a parent has gone.
  ThreadTimes totals_;
};

}  // namespace quintet::cli::judge
