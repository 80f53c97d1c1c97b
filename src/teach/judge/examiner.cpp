#include "teach/judge/examiner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli::judge {
namespace {

constexpr double kSecondsToEnd = 1;
/// A piece that passes is cheap, and one that fails may cost the whole time limit: so not halves.
constexpr std::size_t kPieces = 16;

}  // namespace

std::optional<Rejection> Examiner::judge_answer(const Case& given, std::string_view answer) const {
  if (program_.is_driver && answer.starts_with('!')) {
    return Rejection{.reason = fmt::format("node {} is reached twice: a link to it was not cut",
                                           answer.substr(1))};
  }
  if (program_.is_driver && answer.starts_with('?')) {
    return Rejection{.reason = fmt::format("it must return {}", problem_.returns),
                     .actual = std::string(answer.substr(1))};
  }
  const std::optional<std::string> fault = problem_.fault(given, answer);
  if (!fault) return std::nullopt;
  return Rejection{.reason = *fault, .actual = std::string(answer)};
}

std::optional<Rejection> Examiner::judge_ending(const Outcome& outcome, bool answered_all) {
  using End = Outcome::End;
  // A command may hold back answers, so it may be well past the first unanswered case.
  const auto rejection = [&](Verdict verdict, std::string reason) {
    return Rejection{.verdict = verdict,
                     .reason = std::move(reason),
                     .messages = outcome.last_messages,
                     .is_located = program_.is_driver && verdict != Verdict::memory_limit};
  };
  if (outcome.end == End::out_of_memory) {
    return rejection(Verdict::memory_limit,
                     fmt::format("it used more than {} MB", limits_.bytes >> 20));
  }
  if (answered_all && outcome.end != End::signalled) {
    if (!outcome.succeeded() && !program_.is_driver) {
      remark_ = fmt::format("after its last answer, the command {}",
                            outcome.end == End::exited ? outcome.cause() : "had to be stopped");
    }
    return std::nullopt;
  }
  if (outcome.end == End::out_of_time) {
    return rejection(Verdict::time_limit,
                     outcome.has_started
                         ? fmt::format("it ran for more than {} s", limits_.seconds)
                         : fmt::format("it had not begun to read after {} s",
                                       with_time_to_start(limits_, program_).seconds_to_start));
  }
  if (outcome.succeeded()) {
    return rejection(program_.is_driver ? Verdict::crash : Verdict::wrong_answer,
                     "it ended without an answer");
  }
  if (outcome.lacked_memory()) {
    return rejection(Verdict::memory_limit, "it asked for more memory than it could have");
  }
  return rejection(Verdict::crash, fmt::format("it {}", outcome.cause()));
}

std::optional<Examiner::Stumble> Examiner::run_once(std::span<const Case> cases,
                                                    double extra_seconds) {
  const double seconds = limits_.seconds + extra_seconds;
  std::size_t answered = 0;
  std::string last_answer;
  std::optional<Rejection> rejection;
  const auto on_line = [&](std::string_view line) -> double {
    if (answered == cases.size()) {
      rejection = {.reason = fmt::format("after its answer it printed {}; only standard error may "
                                         "hold other lines",
                                         notation::quote(line)),
                   .actual = last_answer,
                   .is_located = false};
    } else {
      rejection = judge_answer(cases[answered], line);
    }
    if (rejection) return 0;
    last_answer = line;
    return ++answered < cases.size() ? seconds : kSecondsToEnd;
  };

  std::string input;
  for (const Case& line : cases) input.append(line).append("\n");
  const Limits limits = with_time_to_start({seconds, limits_.bytes}, program_);
  const Outcome outcome = run_program(program_, std::move(input), limits, {on_line, on_tick_});
  last_cost_ = outcome.cost;
  if (!rejection) rejection = judge_ending(outcome, answered == cases.size());
  if (!rejection) return std::nullopt;

  const std::size_t index = std::min(answered, cases.size() - 1);
  rejection->is_located |= cases.size() == 1;
  rejection->cases.assign(cases.begin(),
                          rejection->is_located ? cases.begin() + index + 1 : cases.end());
  rejection->extra_seconds = extra_seconds;
  return Stumble{*std::move(rejection), index};
}

std::optional<Rejection> Examiner::attempt(std::span<const Case> cases, double extra_seconds) {
  std::optional<Stumble> stumble = run_once(cases, extra_seconds);
  if (!stumble) return std::nullopt;
  return std::move(stumble->rejection);
}

std::optional<Rejection> Examiner::examine(std::span<const Case> cases, Cost* total) {
  std::optional<Stumble> stumble = run_once(cases, 0);
  if (total != nullptr) {
    total->seconds += last_cost_.seconds;
    total->peak_bytes = std::max(total->peak_bytes, last_cost_.peak_bytes);
  }
  if (!stumble) return std::nullopt;
  Rejection& first = stumble->rejection;
  if (first.cases.size() == 1) return std::move(first);
  if (auto alone = attempt(cases.subspan(stumble->index, 1))) return alone;

  double extra_seconds = 0;
  // A command's stray or missing line shifts its later answers, so those too can mislead.
  if (!first.is_located || !program_.is_driver) {
    const Stopwatch watch;
    const std::size_t size = (cases.size() + kPieces - 1) / kPieces;
    for (std::size_t begin = 0; begin < cases.size(); begin += size) {
      if (auto found = examine(cases.subspan(begin, std::min(size, cases.size() - begin)))) {
        return found;
      }
    }
    // The limits are a case's: neither leaked memory nor the time of held-back answers adds up.
    if (first.verdict == Verdict::memory_limit) return std::nullopt;
    extra_seconds = 2 * watch.seconds();
  }

  if (auto again = attempt(cases.first(stumble->index + 1), extra_seconds)) return again;
  if (auto again = attempt(cases, extra_seconds)) return again;
  if (first.verdict == Verdict::time_limit) return std::nullopt;
  first.cases = {cases[stumble->index]};
  first.recurs = false;
  return std::move(first);
}

}  // namespace quintet::cli::judge
