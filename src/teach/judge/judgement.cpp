#include "teach/judge/judgement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/core/stopwatch.hpp"
#include "teach/judge/build.hpp"
#include "teach/judge/shrink.hpp"

namespace quintet::cli::judge {
namespace {

struct ShrinkingTimeIsUp : std::exception {};

/// The examples run first, so a small case may fail too, and no step of shrinking need lead to it.
Cases small_cases_shorter_than(const Case& failing, const check::Problem& problem) {
  check::Random unused(0);
  Cases cases =
      std::ranges::find(problem.suites, check::kSmallCases, &check::Suite::name)->make(unused);
  std::erase_if(cases, [&](const Case& small) { return small.size() >= failing.size(); });
  return cases;
}

void shrink_in_time(Judgement& judgement, const Launch& program, const check::Problem& problem,
                    const Settings& settings, const Control& control) {
  const Stopwatch watch;
  Examiner examiner(problem, program, settings.limits, [&] {
    control.throw_if_cancelled();
    control.report({"shrinking"});
    if (watch.seconds() > settings.seconds_to_shrink) throw ShrinkingTimeIsUp();
  });
  Rejection& rejection = *judgement.rejection;
  try {
    shrink(rejection, examiner, problem,
           judgement.suite == check::kExamples
               ? small_cases_shorter_than(rejection.cases.back(), problem)
               : Cases());
  } catch (const ShrinkingTimeIsUp&) {
    rejection.is_minimal = false;
  }
}

}  // namespace

Judgement judge_program(const Launch& program, const check::Problem& problem,
                        const Settings& settings, const Control& control) {
  Judgement judgement;
  Progress progress{.task = "", .total = problem.suites.size()};
  Examiner examiner(problem, program, settings.limits, [&] {
    control.throw_if_cancelled();
    control.report(progress);
  });
  check::Random random(settings.seed);
  for (const check::Suite& suite : problem.suites) {
    progress.task = suite.name;
    const Cases cases = suite.make(random);
    judgement.rejection = examiner.examine(cases, &judgement.cost);
    if (judgement.rejection) {
      judgement.suite = suite.name;
      shrink_in_time(judgement, program, problem, settings, control);
      break;
    }
    judgement.cases_passed += cases.size();
    progress.done = ++judgement.suites_passed;
  }
  if (!judgement.rejection && !examiner.remark().empty()) control.warn(examiner.remark());
  if (settings.measures_growth) {
    judgement.growth = measure_growth(program, problem, settings.limits.bytes, random, control);
  }
  return judgement;
}

Judgement judge_source(const Source& source, const check::Problem& problem,
                       const Settings& settings, const Control& control) {
  const Workspace workspace;
  const Build build = build_solution(source, problem, settings.limits.bytes, workspace, control);
  Judgement judgement = build.program
                            ? judge_program(*build.program, problem, settings, control)
                            : Judgement{.rejection = Rejection{.verdict = Verdict::compile_error,
                                                               .messages = build.messages}};
  if (std::optional<Rejection>& rejection = judgement.rejection) {
    rejection->advice = advice_for(source, rejection->messages);
    rejection->messages = as_the_user_knows_it(rejection->messages, source, workspace);
    // A compiler that blames only the driver has not found the method that the driver calls.
    if (!build.program && mentions(rejection->messages, "<judge>") &&
        !mentions(rejection->messages, source.path)) {
      rejection->advice = fmt::format(
          "the judge cannot call this solution; compare its name and types with: quintet learn {} "
          "--starter --language {}",
          problem.name, source.language.name);
    }
  }
  return judgement;
}

}  // namespace quintet::cli::judge
