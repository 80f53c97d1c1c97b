#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "quintet/control.hpp"

namespace quintet::terrain {

/// Counts the cells that all threads have worked through, reports that, and checks for cancelling.
class ProgressMeter {
 public:
  /// `total` counts each cell once for every visit.
  ProgressMeter(const Control& control, std::string_view task, std::uint64_t total)
      : control_(control), task_(task), total_(total) {}

  /// Throws: Cancelled.
  void advance(std::uint64_t cells) {
    control_.throw_if_cancelled();
    control_.report({task_, done_ += cells, total_});
  }

  [[nodiscard]] const Control& control() const { return control_; }

 private:
  const Control& control_;
  std::string_view task_;
  std::uint64_t total_;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace quintet::terrain
