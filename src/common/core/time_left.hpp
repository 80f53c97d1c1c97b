#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "quintet/control.hpp"

namespace quintet {

/// Tells how long a task will yet take, if it keeps the pace that it has had so far.
class TimeLeft {
 public:
  /// Takes a report that was made `seconds` after some fixed moment. Gives the seconds left, or
  /// nothing while the end or the pace is unknown.
  std::optional<double> after(const Progress& progress, double seconds) {
    // Threads report a little out of order, so only a long step back is a new beginning.
    const bool began_again = progress.done + progress.total / 2 < latest_done_;
    // What follows a comma is a running remark, such as a speed, and no new task.
    const std::string_view task = progress.task.substr(0, progress.task.find(','));
    if (task != task_ || progress.total != total_ || began_again) {
      task_ = task;
      total_ = progress.total;
      first_done_ = progress.done;
      first_seconds_ = seconds;
    }
    latest_done_ = progress.done;
    const double spent = seconds - first_seconds_;
    if (progress.done <= first_done_ || progress.done > total_ || spent < kSecondsToLearnPace) {
      return std::nullopt;
    }
    return spent * static_cast<double>(total_ - progress.done) /
           static_cast<double>(progress.done - first_done_);
  }

 private:
  static constexpr double kSecondsToLearnPace = 0.3;

  std::string task_;
  std::uint64_t total_ = 0;
  std::uint64_t first_done_ = 0;
  std::uint64_t latest_done_ = 0;
  double first_seconds_ = 0;
};

/// "42s", "3m 05s" or "2h 10m".
inline std::string clock_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m {:02}s", whole / 60, whole % 60);
  return fmt::format("{}h {:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace quintet
