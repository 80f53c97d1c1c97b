#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "quintet/control.hpp"
#include "teach/judge/examiner.hpp"
#include "teach/judge/growth.hpp"
#include "teach/judge/source.hpp"

namespace quintet::cli::judge {

struct Settings {
  Limits limits;  ///< For each case.
  double seconds_to_shrink = 0;
  std::uint64_t seed = 0;
  bool measures_growth = false;
};

struct Judgement {
  std::size_t suites_passed = 0;
  std::size_t cases_passed = 0;  ///< In those suites.
  std::string_view suite{};      ///< The one that it failed.
  std::optional<Rejection> rejection{};
  Cost cost{};  ///< Of the first run of each suite.
  std::optional<Growth> growth{};
};

/// Runs the problem's suites in order, and shrinks the first failure.
/// Throws: IoError if the program cannot be started; Cancelled.
Judgement judge_program(const Launch& program, const check::Problem& problem,
                        const Settings& settings, const Control& control);

/// Builds the solution first. Throws: IoError if a tool is missing or broken; Cancelled.
Judgement judge_source(const Source& source, const check::Problem& problem,
                       const Settings& settings, const Control& control);

}  // namespace quintet::cli::judge
