#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "quintet/error.hpp"

namespace quintet {

/// How far a long task has come.
struct Progress {
  std::string_view task;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 when the end is not known.
};

/// Steers a long computation. No answer depends on it.
/// Each callback is optional, and may be called from several threads at once.
struct Control {
  unsigned threads = 0;  ///< 0 means all cores.
  std::function<bool()> cancelled{};
  std::function<void(const Progress&)> on_progress{};
  std::function<void(std::string_view)> on_warning{};

  [[nodiscard]] bool is_cancelled() const { return cancelled && cancelled(); }

  void throw_if_cancelled() const {
    if (is_cancelled()) throw Cancelled();
  }

  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }

  void warn(std::string_view message) const {
    if (on_warning) on_warning(message);
  }
};

}  // namespace quintet
