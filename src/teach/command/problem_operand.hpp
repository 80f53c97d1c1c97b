#pragma once

#include <string_view>
#include <vector>

#include "check/contest/problem.hpp"
#include "common/command/arguments.hpp"

namespace quintet::cli {

std::vector<std::string_view> problem_names();

/// The problem that the first operand names. Throws: InputError if it names none.
check::Problem chosen_problem(const Arguments& arguments);

/// As `chosen_problem`, for a command that takes no other operand.
check::Problem only_problem(const Arguments& arguments);

}  // namespace quintet::cli
