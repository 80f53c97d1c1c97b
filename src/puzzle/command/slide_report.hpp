#pragma once

#include "common/command/solver.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::cli {

/// All of the report on a solution but its `input`.
Report solution_report(const puzzle::Instance& instance, const puzzle::Solution& solution,
                       const Request& request);

}  // namespace quintet::cli
