#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "common/core/stopwatch.hpp"
#include "puzzle/engine/optimal/checkpoint.hpp"
#include "puzzle/engine/optimal/round.hpp"
#include "puzzle/engine/optimal/round_profile.hpp"
#include "quintet/control.hpp"

namespace quintet::puzzle {

/// Reports a long search's progress, and saves its checkpoint at intervals.
class Monitor {
 public:
  /// `state` may change only while no thread calls `tick`. `checkpoint` may be null.
  Monitor(const SearchState& state, const CheckpointFile* checkpoint, const Control& control)
      : state_(state), checkpoint_(checkpoint), control_(control) {}

  /// Reports on `round` until `end_round`.
  void begin_round(const Round& round, const Search& search, std::uint64_t expected_nodes);
  void end_round() { round_ = nullptr; }

  /// Tells of a solution that is not in the state. Safe from any thread, as is `tick`.
  void note_solution(std::int64_t moves) { other_best_ = moves; }

  /// Reports and saves, if either is due.
  void tick();

  /// A failure is only a warning, so that it does not end the search.
  void save();

  /// Between rounds, this tells only of the bound and the best solution.
  void report();

 private:
  const SearchState& state_;
  const CheckpointFile* checkpoint_;
  const Control& control_;
  const Round* round_ = nullptr;
  std::optional<RoundProfile> profile_;
  std::atomic<std::int64_t> other_best_ = INT64_MAX;
  std::mutex mutex_;
  Stopwatch since_round_;
  Stopwatch since_report_;
  Stopwatch since_save_;
  bool save_failed_ = false;
};

}  // namespace quintet::puzzle
