#include "teach/judge/growth.hpp"

#include <algorithm>
#include <string>

#include "teach/judge/run.hpp"

namespace quintet::cli::judge {
namespace {

/// A round is long enough to time at any one of these.
constexpr double kRoundSeconds = 0.02;
constexpr std::size_t kRoundCases = 4096;
constexpr std::size_t kRoundBytes = std::size_t{4} << 20;

/// After a case this slow no larger one is tried, and a case is stopped at the second limit.
constexpr double kSlowCaseSeconds = 0.4;
constexpr double kLongestCaseSeconds = 3;

/// Gives a solution rounds of cases of one size, each with more cases than the last, until one is
/// long enough to time. Then it goes on to the next size.
class Rounds {
 public:
  Rounds(const check::Scale& scale, check::Random& random) : scale_(scale), random_(random) {}

  [[nodiscard]] const std::vector<Timing>& timings() const { return timings_; }
  [[nodiscard]] int size() const { return scale_.sizes[timings_.size()]; }

  [[nodiscard]] bool is_over() const {
    return timings_.size() == scale_.sizes.size() ||
           (timings_.size() > 2 && timings_.back().seconds > kSlowCaseSeconds);
  }

  /// Empty once it is over.
  std::string next_input() {
    std::string input;
    for (cases_ = 0; !is_over() && cases_ < wanted_cases_ && input.size() < kRoundBytes; ++cases_) {
      input.append(scale_.hard_case(random_, size())).append("\n");
    }
    return input;
  }

  void record(double seconds) {
    // A runtime loads and compiles much in its first case.
    if (!std::exchange(is_warm_, true)) return;
    if (seconds < kRoundSeconds && cases_ == wanted_cases_ && cases_ < kRoundCases) {
      const double times_more = std::clamp(1.5 * kRoundSeconds / seconds, 2.0, 64.0);
      wanted_cases_ = std::min(kRoundCases, cases_ * static_cast<std::size_t>(times_more));
      return;
    }
    timings_.push_back({size(), std::max(seconds / static_cast<double>(cases_), 1e-9)});
    wanted_cases_ = 1;
  }

 private:
  const check::Scale& scale_;
  check::Random& random_;
  std::vector<Timing> timings_;
  std::size_t wanted_cases_ = 1;
  std::size_t cases_ = 0;  // In the round that is being timed.
  bool is_warm_ = false;
};

}  // namespace

Growth measure_growth(const Launch& program, const check::Problem& problem,
                      std::uint64_t memory_limit, check::Random& random, const Control& control) {
  Rounds rounds(problem.scale, random);
  bool is_answered = true;
  const Watcher watcher{
      .on_line = [&](std::string_view) { return is_answered ? 0 : kLongestCaseSeconds; },
      .on_tick =
          [&] {
            control.throw_if_cancelled();
            control.report({"timing", rounds.timings().size(), problem.scale.sizes.size()});
          },
      .on_answered =
          [&](double seconds) {
            rounds.record(seconds);
            std::string more = program.is_driver ? rounds.next_input() : "";
            is_answered = more.empty();
            return more;
          }};

  // A driver gets every round in one run. A command may wait for the end of its input, so it is
  // started anew for each.
  const Limits limits = with_time_to_start({kLongestCaseSeconds, memory_limit}, program);
  Outcome outcome;
  while (is_answered && !rounds.is_over()) {
    is_answered = false;
    outcome = run_program(program, rounds.next_input(), limits, watcher);
  }

  Growth growth{rounds.timings()};
  if (!is_answered && outcome.end == Outcome::End::out_of_time) {
    growth.timings.push_back({rounds.size(), kLongestCaseSeconds, true});
  } else if (!is_answered) {
    growth.setback = outcome.lacked_memory() ? "ran out of memory" : "failed";
  }
  growth.trend = fit_trend(growth.timings);
  return growth;
}

}  // namespace quintet::cli::judge
