#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "quintet/control.hpp"
#include "teach/judge/examiner.hpp"

namespace quintet::cli::judge {

struct Settings {
  Limits limits;  ///< For each case.
  double seconds_to_shrink = 0;
  std::uint64_t seed = 0;
};

struct Judgement {
  std::size_t cases_passed = 0;  ///< In the suites that it passed as a whole.
  std::string_view suite{};      ///< The one that it failed.
  std::optional<Rejection> rejection{};
};

/// Runs the problem's suites in order, and shrinks the first failure.
/// Throws: IoError if the program cannot be started; Cancelled.
Judgement judge_program(const Launch& program, const check::Problem& problem,
                        const Settings& settings, const Control& control);

}  // namespace quintet::cli::judge
