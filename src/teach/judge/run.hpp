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
  /// For its start-up, which `seconds` then leaves out. A driver says when it has started, and any
  /// other program has started once it reads its input. With 0, the start-up counts as any time.
  double seconds_to_start = 0;
};

/// `limits`, with time for the start-up of a solution's program.
Limits with_time_to_start(Limits limits, const Launch& program);

/// What a program has used since it started.
struct Cost {
  double seconds = 0;  ///< Up to its answer to the last line of input.
  std::uint64_t peak_bytes = 0;
};

struct Watcher {
  /// Gets each line of output that is not blank, trimmed. Returns the seconds that the program has
  /// for its next line, or 0 to stop it.
  std::function<double(std::string_view)> on_line;
  /// Called many times a second. It may throw.
  std::function<void()> on_tick;
  /// Called once each line of input has an answer, with the seconds that they took together.
  /// Returns more input or none. Only a driver is given more.
  std::function<std::string(double)> on_answered{};
};

struct Outcome {
  enum class End { exited, signalled, out_of_time, out_of_memory, stopped };

  End end = End::exited;
  int code = 0;                  ///< The exit code or the signal.
  std::string first_messages{};  ///< The first few kilobytes of standard error.
  std::string last_messages{};   ///< The last few.
  Cost cost{};
  bool has_started = false;

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
  /// Whether it was stopped for its memory, or its runtime says that it was refused some.
  [[nodiscard]] bool lacked_memory() const;
  /// "ended with exit code 1". Requires: it exited or was signalled.
  [[nodiscard]] std::string cause() const;
};

/// Runs a program on all of `input`. It has `limits.seconds` for its first line.
/// Throws: IoError if it cannot be started, and what the watcher throws.
Outcome run_program(const Launch& launch, std::string input, const Limits& limits,
                    const Watcher& watcher);

}  // namespace quintet::cli::judge
