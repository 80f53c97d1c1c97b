#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "check/contest/problem.hpp"
#include "teach/judge/run.hpp"

namespace quintet::cli::judge {

using check::Case;
using check::Cases;

enum class Verdict { accepted, wrong_answer, time_limit, memory_limit, crash, compile_error };

/// Why a solution is not accepted.
struct Rejection {
  Verdict verdict = Verdict::wrong_answer;
  std::string reason{};
  std::optional<std::string> actual{};  ///< Its answer, if it gave one.
  std::string messages{};               ///< From standard error.
  std::string advice{};                 ///< On the likely cause.
  /// What one process must be given to fail. The last is the failing case.
  Cases cases{};
  /// False while the failing case may also be another of `cases`.
  bool is_located = true;
  bool recurs = true;       ///< It failed again when tried again.
  bool is_minimal = false;  ///< Shrinking ran to its end.
  /// What a command that holds back its answers may need for `cases`, on top of the time limit.
  double extra_seconds = 0;
};

/// Puts cases to a program, many to a process, and finds the one that it fails.
class Examiner {
 public:
  /// `on_tick` is called many times a second, and may throw.
  Examiner(const check::Problem& problem, Launch program, Limits limits,
           std::function<void()> on_tick)
      : problem_(problem),
        program_(std::move(program)),
        limits_(limits),
        on_tick_(std::move(on_tick)) {}

  /// The first failure among `cases`, with as few of them as it takes to show it again.
  /// The cost of their first run is added to `total`.
  std::optional<Rejection> examine(std::span<const Case> cases, Cost* total = nullptr);

  /// One run, whose failure is taken at face value.
  std::optional<Rejection> attempt(std::span<const Case> cases, double extra_seconds = 0);

  /// What a command did wrong after its last answer, if anything. That changes no verdict.
  [[nodiscard]] const std::string& remark() const { return remark_; }

 private:
  /// A failure, and the case that the program seemed to be at.
  struct Stumble {
    Rejection rejection;
    std::size_t index = 0;
  };

  std::optional<Stumble> run_once(std::span<const Case> cases, double extra_seconds);
  [[nodiscard]] std::optional<Rejection> judge_answer(const Case& given,
                                                      std::string_view answer) const;
  std::optional<Rejection> judge_ending(const Outcome& outcome, bool answered_all);

  const check::Problem& problem_;
  Launch program_;
  Limits limits_;
  std::function<void()> on_tick_;
  std::string remark_;
  Cost last_cost_;
};

}  // namespace quintet::cli::judge
