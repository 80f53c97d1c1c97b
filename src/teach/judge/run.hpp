#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "teach/judge/child.hpp"

namespace quintet::cli::judge {

/// Time is wall time, less any wait for a free core: a busy machine changes no verdict.
struct Limits {
  double seconds = 0;
  std::uint64_t bytes = 0;
};

struct Watcher {
  /// Gets each line of output that is not blank, trimmed. Returns the seconds that the program has
  /// for its next line, or 0 to stop it.
  std::function<double(std::string_view)> on_line;
  /// Called many times a second. It may throw.
  std::function<void()> on_tick;
};

struct Outcome {
  enum class End { exited, signalled, out_of_time, out_of_memory, stopped };

  End end = End::exited;
  int code = 0;                  ///< The exit code or the signal.
  std::string first_messages{};  ///< The first few kilobytes of standard error.
  std::string last_messages{};   ///< The last few.

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
  /// "ended with exit code 1". Requires: it exited or was signalled.
  [[nodiscard]] std::string cause() const;
};

/// Runs a program on all of `input`. It has `limits.seconds` for its first line.
/// Throws: IoError if it cannot be started, and what the watcher throws.
Outcome run_program(const Launch& launch, std::string_view input, const Limits& limits,
                    const Watcher& watcher);

}  // namespace quintet::cli::judge
