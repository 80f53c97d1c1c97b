#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "check/contest/problem.hpp"
#include "quintet/control.hpp"
#include "teach/judge/child.hpp"
#include "teach/judge/trend.hpp"

namespace quintet::cli::judge {

struct Growth {
  std::vector<Timing> timings{};
  std::optional<Trend> trend{};
  /// What kept it from the next size, other than time: "ran out of memory" or "failed".
  std::string_view setback{};
};

/// Times `program` at the problem's sizes, until one case takes long. Its answers are not checked.
/// Throws: IoError if it cannot be started; Cancelled.
Growth measure_growth(const Launch& program, const check::Problem& problem,
                      std::uint64_t memory_limit, check::Random& random, const Control& control);

}  // namespace quintet::cli::judge
