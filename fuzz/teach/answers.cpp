// What a solution prints, as `judge` reads it.

#include "check/contest/problem.hpp"
#include "support/target.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  static const std::vector<check::Problem> problems = check::all_problems();
  for (const check::Problem& problem : problems) {
    check::Random random(1);
    const check::Case example = problem.suites.front().make(random).front();
    const bool accepted = !problem.fault(example, bytes);
    require(accepted || bytes != problem.expected(example));
  }
}
