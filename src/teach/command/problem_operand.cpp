#include "teach/command/problem_operand.hpp"

#include <fmt/format.h>

#include "common/text/encoding.hpp"

namespace quintet::cli {

std::vector<std::string_view> problem_names() {
  std::vector<std::string_view> names;
  for (const check::Problem& problem : check::all_problems()) names.push_back(problem.name);
  return names;
}

check::Problem chosen_problem(const Arguments& arguments) {
  const auto& operands = arguments.operands();
  const bool is_named = operands.size() > arguments.operands_after_dashes();
  for (const check::Problem& problem : check::all_problems()) {
    if (is_named && problem.name == operands[0]) return problem;
  }
  arguments.fail(fmt::format("{} takes the problem first: swim, slide, swap, split or symbol{}",
                             arguments.command().name,
                             is_named ? fmt::format(", not {}{}", notation::quote(operands[0]),
                                                    suggestion(operands[0], problem_names()))
                                      : ""));
}

check::Problem only_problem(const Arguments& arguments) {
  check::Problem problem = chosen_problem(arguments);
  if (arguments.operands().size() > 1) {
    arguments.fail(fmt::format("{} takes one problem, so {} has no place", arguments.command().name,
                               notation::quote(arguments.operands()[1])));
  }
  return problem;
}

}  // namespace quintet::cli
