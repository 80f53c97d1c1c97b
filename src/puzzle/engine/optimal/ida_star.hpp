#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "common/core/stopwatch.hpp"
#include "puzzle/engine/optimal/checkpoint.hpp"
#include "puzzle/engine/optimal/monitor.hpp"
#include "puzzle/engine/optimal/tier_selector.hpp"
#include "puzzle/engine/position.hpp"
#include "puzzle/engine/shared_clock.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// What the boards of one call share.
struct BatchContext {
  TierLoader& loader;
  const Control& control;
  double time_limit;
  const CheckpointFile* checkpoint = nullptr;  ///< Only where there is one board.
  SharedClock clock{};
  std::atomic<bool> cancelled = false;

  /// Once true, it stays so.
  bool is_cancelled() {
    if (!cancelled && control.is_cancelled()) cancelled = true;
    return cancelled;
  }
};

/// The search of one solvable board by IDA* (Korf, 1985), which can be put aside at any
/// point. Its time limit runs only while it is being worked on.
class IdaStar {
 public:
  /// `repeats` is how many more boards like those so far to expect for each of them.
  /// Throws: as CheckpointFile's `read` and `write`.
  IdaStar(const Instance& instance, double repeats, BatchContext& context);

  /// Works on one thread while the board is easy. Returns false, to have `finish` called, once it
  /// needs more threads or larger tables, or must stop. Other boards may run meanwhile.
  bool try_alone();

  /// Works on all threads until the board is solved or must stop. No other board may run meanwhile.
  void finish();

  [[nodiscard]] Solution take_solution();

 private:
  void deepen(bool alone);
  void try_shortcut(double most_work, bool alone);
  void run_round(const Search& search, bool alone);
  [[nodiscard]] bool is_solved() const;
  [[nodiscard]] std::uint64_t expected_nodes() const;
  [[nodiscard]] double table_budget() const;
  [[nodiscard]] double seconds_used() const { return seconds_before_ + turn_.seconds(); }
  bool must_stop();
  void find_fallback(double seconds, const Stop& too_late);
  void settle_for_best_found();

  const Instance& instance_;
  double repeats_;
  BatchContext& context_;
  Position position_;
  TierSelector& selector_;
  SearchState state_;
  Monitor monitor_;
  std::optional<int> conflict_bound_;
  double seconds_ = 0;
  double fallback_time_;
  std::uint64_t last_nodes_ = 0;
  bool just_resumed_ = false;
  double seconds_before_ = 0;
  Stopwatch turn_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> fallback_begun_ = false;
  std::optional<Solution> fallback_;
};

}  // namespace quintet::puzzle
