#include "teach/judge/shrink.hpp"

#include <algorithm>
#include <set>

namespace quintet::cli::judge {
namespace {

/// Leaves out ever shorter stretches of the cases, until each one that is left is needed.
void drop_needless_cases(Rejection& rejection, Examiner& examiner) {
  for (std::size_t count = rejection.cases.size() / 2; count > 0;) {
    bool dropped = false;
    for (std::size_t first = 0; first < rejection.cases.size() && count < rejection.cases.size();) {
      Cases rest = rejection.cases;
      rest.erase(rest.begin() + first, rest.begin() + std::min(first + count, rest.size()));
      std::optional<Rejection> found = examiner.attempt(rest, rejection.extra_seconds);
      if (found && found->verdict == rejection.verdict) {
        rejection = *std::move(found);
        dropped = true;
      } else {
        first += count;
      }
    }
    if (count > 1 || !dropped) count /= 2;
  }
  rejection.is_located = true;  // It passes without its last case.
}

/// Moves `rejection` to the first of `candidates` that fails alone in the same way, if any does.
/// Those in `passed` are not run again: near a time limit, each costs seconds.
bool step_down(Rejection& rejection, Examiner& examiner, const Cases& candidates,
               std::set<Case>& passed) {
  std::set<std::string_view> seen;
  Cases distinct;
  for (const Case& candidate : candidates) {
    if (seen.insert(candidate).second) distinct.push_back(candidate);
  }
  // Surplus output shows only after a run's last case, so a lone candidate always gets its run.
  if (distinct.size() > 1) {
    std::erase_if(distinct, [&](const Case& candidate) { return passed.contains(candidate); });
  }
  for (std::span<const Case> rest = distinct; !rest.empty();) {
    std::optional<Rejection> found = examiner.examine(rest);
    const auto failing = found ? std::ranges::find(rest, found->cases.back()) : rest.end();
    // Memory is sampled, so a case before the one that was caught may have used too much as well.
    if (!found || found->verdict != Verdict::memory_limit) passed.insert(rest.begin(), failing);
    if (!found) break;
    if (found->verdict == rejection.verdict && found->cases.size() == 1 && found->recurs) {
      rejection = *std::move(found);
      return true;
    }
    rest = {failing + 1, rest.end()};
  }
  return false;
}

}  // namespace

void shrink(Rejection& rejection, Examiner& examiner, const check::Problem& problem,
            const Cases& shortcuts) {
  if (!rejection.recurs) return;
  drop_needless_cases(rejection, examiner);
  if (rejection.cases.size() == 1) {
    std::set<Case> passed;
    step_down(rejection, examiner, shortcuts, passed);
    while (step_down(rejection, examiner, problem.smaller(rejection.cases[0]), passed)) {
    }
  }
  rejection.is_minimal = true;
}

}  // namespace quintet::cli::judge
